#pragma once

// What changes to one player's games do to the figures that count players, and not games.

#include "server/db/database.hpp"
#include "server/domain/statistics.hpp"

namespace match3::server::stats {

/// A seat as it has been counted so far, and as it is to be. Either may have no row.
struct SeatChange {
    std::optional<CountedGame> before;
    std::optional<CountedGame> after;
};
using SeatChanges = std::map<GameNumber, SeatChange>;

/// What is kept of a player, as far as some changes concern it.
struct Career {
    std::map<LevelVersion, Tries> tries;
    /// All on which they have played, with how many games.
    std::map<DayNumber, std::int64_t> days;
    /// Nothing if they have no row.
    std::optional<LatestGame> latest;
};

struct CareerChange {
    PlayerId player{};
    Career before;
    /// It has an entry for each of `before`, if only with 0 games.
    Career after;
};

/// Only reads. The result is the same in whatever order a player's games are counted.
[[nodiscard]] CareerChange change_career(Database& db, const PlayerId& player, const SeatChanges& changes);

void store_career(Database& db, const CareerChange& change);

/// The version of the game's level, and all of them together. None outside the campaign.
[[nodiscard]] std::vector<LevelVersion> levels_for(const LevelVersion& on);

}  // namespace match3::server::stats
