#include "server/db/sqlite_files.hpp"

#include <cstdlib>
#include <filesystem>

#include "server/db/migrations.hpp"

namespace match3::server {

void copy_sqlite(const std::string& from, const std::string& to) {
    open_sqlite(from, Access::read)->run("VACUUM INTO $1", {to});
}

void check_sqlite(const std::string& path) {
    open_sqlite(path, Access::write)->run("PRAGMA integrity_check(1)", {}, [](const Row& row) {
        if (row.bytes(0) != "ok") throw StorageError(std::string(row.bytes(0)));
    });
}

UpgradedCopy::UpgradedCopy() : folder_(std::filesystem::temp_directory_path() / "match3-XXXXXX") {
    if (mkdtemp(folder_.data()) == nullptr) throw StorageError("cannot make a folder like " + folder_);
}

UpgradedCopy::~UpgradedCopy() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::unique_ptr<UpgradedCopy> UpgradedCopy::if_needed(const std::string& path) {
    const auto original = open_sqlite(path, Access::read);
    if (!original->has_table("migrations") || schema_version(*original) >= std::ssize(migrations())) return nullptr;
    auto copy = std::make_unique<UpgradedCopy>();
    copy_sqlite(path, copy->path());
    const auto database = open_sqlite(copy->path(), Access::write);
    database->transaction(Access::write, [&] { migrate(*database); });
    return copy;
}

}  // namespace match3::server
