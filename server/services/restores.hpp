#pragma once

#include "server/db/database.hpp"
#include "server/domain/history.hpp"

namespace match3::server {

/// What follows when history has gone back: a new timeline, an event that says so, and the end of the unfinished games,
/// whose seeds may have been revealed since. No node may be writing. Returns how many games it made void.
std::int64_t carry_out_restore(Database& db, const Loss& loss, const TimelineId& fresh, std::int64_t utc_ms);

}  // namespace match3::server
