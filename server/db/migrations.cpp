#include "server/db/migrations.hpp"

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

std::int64_t schema_version(Database& db) {
    return db.number("SELECT max(number) FROM migrations");
}

void check_release(Database& db) {
    if (!db.has_table("migrations")) return;
    db.run("SELECT release FROM migrations WHERE number > $1 AND excludes_older = 1 ORDER BY number DESC",
           {migrations().size()},
           [](const Row& row) { throw StorageError("it needs match3 " + row.text("release") + " or later"); });
}

void migrate(Database& db, std::int64_t up_to) {
    db.exclude_others();
    check_release(db);
    if (!db.has_table("migrations")) {
        db.script(
            "CREATE TABLE migrations ("
            "number INTEGER PRIMARY KEY, release TEXT NOT NULL, excludes_older INTEGER NOT NULL) STRICT");
    }
    for (std::int64_t applied = schema_version(db); applied < std::min(up_to, std::ssize(migrations())); ++applied) {
        const Migration& migration = migrations()[applied];
        db.script(migration.sql.c_str());
        db.run("INSERT INTO migrations VALUES ($1, $2, $3)",
               {applied + 1, migration.release, migration.excludes_older});
    }
}

}  // namespace server
}  // namespace match3
