#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>

#include "server/db/copy.hpp"
#include "server/db/database.hpp"
#include "tools/commands.hpp"
#include "tools/report.hpp"
#include "tools/surroundings.hpp"

namespace match3::tools {
namespace {

/// Holds the data folder's lock, as a server would: what one wrote during the copy would be missing from it.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& database)
        : file_(open((database.parent_path() / "lock").c_str(), O_RDONLY | O_CLOEXEC)) {
        if (file_ < 0 || flock(file_, LOCK_EX | LOCK_NB) == 0) return;
        close(file_);
        throw server::StorageError("a server is using it; stop that first");
    }
    ~FolderLock() {
        if (file_ >= 0) close(file_);
    }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int file_;
};

std::vector<server::CopiedTable> copy(const std::string& path, const std::string& url) {
    ProgressBar bar("Copying");
    try {
        require_file(path);
        const FolderLock lock(path);
        return server::copy_to_postgres(path, url, [&](double share) { bar.show(share, 1); });
    } catch (const server::StorageError& failure) {
        throw std::runtime_error("cannot copy " + path + " to PostgreSQL: " + failure.what());
    }
}

}  // namespace

int migrate(const DatabaseOptions& options, bool json) {
    const std::string url = options.database.empty() ? database_url_from_variables() : options.database;
    if (url.empty()) throw std::runtime_error("name the PostgreSQL database with --database or MATCH3_DATABASE");
    const std::vector<server::CopiedTable> tables = copy(embedded_database_path(options.data), url);
    Report report;
    for (const server::CopiedTable& table : tables) report.add(table.name, table.name, table.rows);
    report.print(json);
    if (!json) fmt::print("Every row was copied and read back. Start the server with --database from now on.\n");
    return 0;
}

}  // namespace match3::tools
