#pragma once

#include <filesystem>

#include "tests/sim/faulty_database.hpp"

namespace match3::server {

/// Copies of a database on SQLite, to go back to: backups, or what a standby has received.
class DatabaseCopies {
public:
    explicit DatabaseCopies(FaultyDatabase& database);
    DatabaseCopies(const DatabaseCopies&) = delete;
    ~DatabaseCopies();

    /// Returns its path.
    std::string take();
    /// The database goes on from a copy of that copy.
    void go_back_to(const std::string& copy);
    /// Without syncs, which would take most of a test's time.
    static std::unique_ptr<Database> open(const std::string& copy);

private:
    FaultyDatabase& database_;
    std::filesystem::path folder_;
    int count_ = 0;
};

}  // namespace match3::server
