#pragma once

// From games to a score, and from a group's scores to places and prizes. The payout decides by these, the screens
// show what they would give, and the audit checks by them.

#include <span>

#include "shared_core/competitions/terms.hpp"

namespace match3 {

/// What one game adds, as the tally has it.
struct TalliedGame {
    std::int64_t value = 0;
    std::int64_t ended_ms = 0;
    /// Of the games with one such text, only the best counts. Empty for a game that always does.
    std::string once_for;
};

struct EntryScore {
    std::int64_t score = 0;
    /// When the player reached it.
    std::int64_t achieved_ms = 0;
    std::int64_t games = 0;

    friend bool operator==(const EntryScore&, const EntryScore&) = default;
};

[[nodiscard]] std::int64_t game_value(CompetitionTally tally, bool won, std::int64_t score, std::int64_t stars);
[[nodiscard]] EntryScore add_up(CompetitionTally tally, std::vector<TalliedGame> games);

/// One member of a group.
struct GroupLine {
    /// With 0, they get no place.
    std::int64_t score = 0;
    std::int64_t achieved_ms = 0;
    /// False for one who is banned, hidden or deleted. The others move up.
    bool listed = true;
};

struct Placing {
    /// From 1. 0: none.
    std::int64_t place = 0;
    Items prize;
    /// In a league: 1 for a promotion, and -1 for a relegation.
    int move = 0;

    friend bool operator==(const Placing&, const Placing&) = default;
};

/// How many of a league's group go up and down. A group that is not full has zones in proportion.
struct LeagueZones {
    std::int64_t up = 0;
    std::int64_t down = 0;
};
[[nodiscard]] LeagueZones zones_of(const CompetitionTerms& terms, std::int64_t tier, std::int64_t members);

/// For each line. They are in the order of joining, and `band` counts from 1.
[[nodiscard]] std::vector<Placing> place_group(const CompetitionTerms& terms, std::int64_t band,
                                               std::span<const GroupLine> lines);

/// Outside a season, `rating` is 0.
[[nodiscard]] Items prize_for(std::span<const PrizeBracket> prizes, std::int64_t place, std::int64_t rating = 0);
/// From 1.
[[nodiscard]] std::int64_t band_for(const CompetitionTerms& terms, std::int64_t skill);

/// What a season's end adds to a rating.
[[nodiscard]] std::int64_t reset_change(std::int64_t rating, std::int64_t newcomers_rating, std::int64_t keep_percent);

}  // namespace match3
