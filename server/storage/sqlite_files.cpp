#include "server/storage/sqlite_files.hpp"

#include "server/storage/database.hpp"

namespace match3::server {

void copy_sqlite(const std::string& from, const std::string& to) {
    open_sqlite(from, Access::read)->run("VACUUM INTO $1", {to});
}

void check_sqlite(const std::string& path) {
    open_sqlite(path, Access::write)->run("PRAGMA integrity_check(1)", {}, [](const Row& row) {
        if (row.bytes(0) != "ok") throw StorageError(std::string(row.bytes(0)));
    });
}

}  // namespace match3::server
