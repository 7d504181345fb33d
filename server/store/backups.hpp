#pragma once

// The mark that a backup carries until it is restored.

#include "server/db/database.hpp"

namespace match3::server::backups {

/// For the copy, not the original.
void mark(Database& db, std::int64_t taken_ms);
/// Gives when the backup was taken, if the database is one.
std::optional<std::int64_t> take_mark(Database& db);

}  // namespace match3::server::backups
