#pragma once

// The level of each UTC day, and the ranked tries at it. A day is named by any time in it.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server::daily {

/// Empty if the day has none yet.
std::string level(Database& db, std::int64_t utc_ms);
/// The day's first offer stands.
void offer_level(Database& db, std::string_view bytes, std::int64_t utc_ms);

/// The player's first game of the day that the server has not lost.
std::optional<GameListing> ranked_try(Database& db, const PlayerId& player, std::int64_t utc_ms);
/// In place of one that was lost.
void set_ranked_try(Database& db, const Account& player, GameNumber game, std::int64_t utc_ms);
bool tried_on_trial(Database& db, const PlayerId& player, std::int64_t utc_ms);
void erase_tries(Database& db, const PlayerId& player);

}  // namespace match3::server::daily
