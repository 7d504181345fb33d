#pragma once

// Moves are first appended to a shared log. A checkpoint copies them into their game's own row.

#include "server/db/database.hpp"
#include "server/store/log_row.hpp"

namespace match3::server {

/// Takes a game out of play because its record is damaged, and tells the feed.
void set_aside(Database& db, GameNumber game, std::string_view fault, std::int64_t utc_ms);

/// The game's stored record with the additions, or nothing, with the game set aside, if they do not fit it.
std::optional<std::string> extended_record(Database& db, GameNumber game, const std::vector<Addition>& additions,
                                           std::int64_t utc_ms);

/// Stores that record. Returns false if the game had to be set aside.
bool checkpoint(Database& db, GameNumber game, const std::vector<Addition>& additions, std::int64_t utc_ms);

}  // namespace match3::server
