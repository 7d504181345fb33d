#pragma once

// What the ends of seasons have done to ratings. To change a rating, lock its player first.

#include "server/db/database.hpp"
#include "server/domain/competitions.hpp"
#include "server/domain/records.hpp"

namespace match3::server::rating_resets {

/// A rating as it is stored.
struct Current {
    /// Whole, and not brought within the bounds.
    std::int64_t points = 0;
    std::int64_t played_ms = 0;
    /// How many resets it has had, and the games since the last.
    std::int64_t resets = 0;
    std::int64_t games = 0;
};

/// At most `count` who have a rating in the mode, in the order of their ids.
std::vector<PlayerId> rated_after(Database& db, Mode mode, const std::optional<PlayerId>& after, int count);
std::optional<Current> current(Database& db, const PlayerId& player, Mode mode);
/// Gives the games that ended at that time or later to the season after the rating's next reset. Returns the change
/// that each has made, but for those that are void.
std::vector<std::int64_t> carry_late_games(Database& db, const PlayerId& player, Mode mode, std::int64_t resets,
                                           std::int64_t from_ms);

void put(Database& db, const PlayerId& player, Mode mode, const RatingReset& reset);
/// Leaves the rating at least this uncertain, and with these points on its leaderboard.
void apply(Database& db, const PlayerId& player, Mode mode, std::int64_t change, double least_deviation,
           std::int64_t shown_points);
/// Those that came after the game had changed the rating, oldest first.
std::vector<RatingReset> since_game(Database& db, const PlayerId& player, Mode mode, GameNumber game);
void erase(Database& db, const PlayerId& player);

}  // namespace match3::server::rating_resets
