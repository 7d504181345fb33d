#pragma once

#include "server/db/database.hpp"
#include "server/domain/limits.hpp"

namespace match3::server {

/// How long a game may wait for its players, or for repair.
inline constexpr std::chrono::milliseconds max_untouched = std::chrono::days(30);

/// Does a little of each thing that has come due with time: too little for a move in the same commit to notice. Returns
/// true if more is waiting.
bool expire_some(Database& db, const Limits& limits, std::int64_t utc_ms);

}  // namespace match3::server
