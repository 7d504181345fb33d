#pragma once

// The games that were begun for entries in tournaments and leagues.

#include "server/db/database.hpp"
#include "server/domain/competitions.hpp"
#include "server/domain/records.hpp"

namespace match3::server::tries {

/// Stored by number.
enum class State : std::uint8_t { unfinished, counts, does_not_count };

struct Usage {
    /// Without those that became void before their end, which are given back.
    std::int64_t used = 0;
    /// The latest that can still be played.
    std::optional<GameId> unfinished;
};

struct OfGame {
    std::int64_t entry = 0;
    std::int64_t competition = 0;
    std::optional<PlayerId> player;
};

/// `once_for` is as in `TalliedGame`.
void add(Database& db, GameNumber game, const CompetitionEntry& entry, std::string_view once_for);
void add(Database& db, GameNumber game, const PlayerId& player, const CompetitionId& competition);
/// Has the game's end look for its tries. `competition` is the id of the one that it was started for, or empty.
void mark_game(Database& db, GameNumber game, std::string_view competition);
Usage usage(Database& db, std::int64_t entry);
std::vector<OfGame> of_game(Database& db, GameNumber game);

void finish(Database& db, std::int64_t entry, GameNumber game, State state, std::int64_t value, std::int64_t utc_ms);
void set_voided(Database& db, GameNumber game, bool voided);
/// Those that count, and are not void.
std::vector<TalliedGame> counted(Database& db, std::int64_t entry);
bool any_in_play(Database& db, std::int64_t competition);

/// Empty if there is no such level.
std::string level_bytes(Database& db, const TryLevel& level);

}  // namespace match3::server::tries
