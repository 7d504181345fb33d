#pragma once

// What can be done to a SQLite database as a file. Each throws `StorageError`.

#include <string>

namespace match3::server {

/// Copies the database as it was at one instant into a new or empty file. Its writer is not held up.
void copy_sqlite(const std::string& from, const std::string& to);

/// Reads every page and index, and throws the first fault that it finds.
void check_sqlite(const std::string& path);

}  // namespace match3::server
