#pragma once

// A backup is a SQLite database, followed by a seal that holds its SHA-256. The first two functions take "-" for the
// standard stream, and throw `std::runtime_error` with one line for the operator.

#include <string>

#include "server/app/storage.hpp"

namespace match3::server {

/// Works beside a running server. The file appears whole or not at all, and never replaces another.
void back_up(const Storage& storage, const std::string& destination);

/// Needs the server stopped. Nothing changes unless the backup is sound, and the database that it replaces is kept.
void restore(const DataFolder& data, const std::string& source);

/// Does for a database that was put back by other means what a restore does: voids its unfinished games, and tells the
/// feed.
void finish_restore(const Storage& storage);

}  // namespace match3::server
