#pragma once

// The soft reset of ratings at a season's end.

#include "server/db/database.hpp"
#include "server/domain/competitions.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

/// Notes the next slice of the ratings as they were at the season's end, and resets them. The season is locked.
/// Returns false if none was left.
bool reset_some_ratings(Database& db, Competition& season);

/// For a rated game that staff have voided or given back, once its whole change has been taken from the player's rating
/// or added. Each reset since is worked out again, so the rating is what it would have been. Gives the season entries
/// that have changed.
std::vector<EnteredCompetition> carry_through_resets(Database& db, const GameListing& game, const SeatListing& seat,
                                                     bool voided);

}  // namespace match3::server
