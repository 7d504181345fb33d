#pragma once

// What a player's entries are tallied from when a void has made them out of date.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"
#include "server/domain/tallies.hpp"

namespace match3::server::shares {

/// One of a player's games, whether it counts or not.
struct Game {
    GameNumber number = 0;
    GameId id{};
    std::int64_t ended_ms = 0;
    Verdict verdict{};
    std::int64_t score = 0;
    std::int64_t rating_change = 0;
    /// Those that it counts for, with a space on each side of each.
    std::string leaderboards;
};

/// The next that are kept, in the order of their numbers.
std::vector<Game> games_after(Database& db, const PlayerId& player, GameNumber after, int count);

/// One for all of the games that retention has deleted, if there were any.
std::optional<Share> past(Database& db, const Leaderboard& board, const PlayerId& player);
void set_past(Database& db, const Leaderboard& board, const PlayerId& player, const Share& share);

/// An entry that is being tallied again.
struct Retally {
    Leaderboard board;
    std::optional<Share> past;
    /// With the games up to the one that the player's backlog names.
    std::optional<Share> so_far;
};

void add_retally(Database& db, const PlayerId& player, std::string_view board_id);
std::vector<Retally> retallies(Database& db, const PlayerId& player);
void set_so_far(Database& db, const Leaderboard& board, const PlayerId& player, const std::optional<Share>& share);
void end_retallies(Database& db, const PlayerId& player);

}  // namespace match3::server::shares
