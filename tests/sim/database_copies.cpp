#include "tests/sim/database_copies.hpp"

#include <unistd.h>

namespace match3::server {

namespace fs = std::filesystem;

DatabaseCopies::DatabaseCopies(FaultyDatabase& database)
    : database_(database), folder_(fs::temp_directory_path() / ("match3-copies-" + std::to_string(getpid()))) {
    fs::remove_all(folder_);
    fs::create_directory(folder_);
}

DatabaseCopies::~DatabaseCopies() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

std::string DatabaseCopies::take() {
    std::string path = folder_ / std::to_string(++count_);
    database_.run("VACUUM INTO $1", {path});
    return path;
}

void DatabaseCopies::go_back_to(const std::string& copy) {
    const std::string path = folder_ / std::to_string(++count_);
    fs::copy_file(copy, path);
    database_.replace(open(path));
}

std::unique_ptr<Database> DatabaseCopies::open(const std::string& copy) {
    auto database = open_sqlite(copy, Access::write);
    database->script("PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY");
    return database;
}

}  // namespace match3::server
