#pragma once

#include "server/db/database.hpp"
#include "server/domain/limits.hpp"

namespace match3::server {

/// How long a game may wait for its players, or for repair.
inline constexpr std::chrono::milliseconds max_untouched = std::chrono::days(30);

// These two do too little for a move in the same commit to notice, and return true if more is waiting.

/// Deletes the oldest events, with their games. It waits for the locks of players, so it must not share a transaction
/// with `expire_some`, which holds rows that the holders of those locks may want.
bool delete_some_history(Database& db, const Limits& limits, std::int64_t utc_ms);
/// Does a little of each other thing that has come due with time.
bool expire_some(Database& db, const Limits& limits, std::int64_t utc_ms);

}  // namespace match3::server
