#include "server/storage/migrations.hpp"

#include <span>

#include "match3/model/check.hpp"
#include "match3/model/embedded_file.hpp"

namespace match3 {

std::span<const EmbeddedFile> migration_files();

namespace server {
namespace {

std::vector<Migration> read_migrations() {
    constexpr std::string_view heading = "-- release: ";
    std::vector<Migration> all;
    for (const auto& [name, sql] : migration_files()) {
        MATCH3_CHECK(std::stoul(std::string(name)) == all.size() + 1 && sql.starts_with(heading));
        const std::size_t line_end = sql.find('\n');
        all.push_back({sql.substr(heading.size(), line_end - heading.size()),
                       sql.substr(line_end).starts_with("\n-- excludes older releases\n"), std::string(sql)});
    }
    return all;
}

}  // namespace

const std::vector<Migration>& migrations() {
    static const std::vector<Migration> all = read_migrations();
    return all;
}

}  // namespace server
}  // namespace match3
