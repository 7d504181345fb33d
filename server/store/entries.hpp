#pragma once

// Players' entries on leaderboards, and their ranks. The leaderboard must have been stored.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"
#include "server/domain/tallies.hpp"

namespace match3::server::entries {

std::int64_t count(Database& db, const Leaderboard& board);
std::optional<LeaderboardEntry> find(Database& db, const Leaderboard& board, const PlayerId& player);
/// With no place, the top.
LeaderboardPage after(Database& db, const Leaderboard& board, const std::optional<Place>& place, int count);
LeaderboardPage before(Database& db, const Leaderboard& board, const Place& place, int count);
LeaderboardPage around(Database& db, const Leaderboard& board, const LeaderboardEntry& entry, int count);

/// Whether others are to see the player's entry on it.
bool is_listed(Database& db, const Leaderboard& board, const Account& player);
/// Tallies one more game's score, win or new rating.
void submit(Database& db, const Leaderboard& board, const Account& player, const Share& share);
/// With nothing, the player has no entry afterwards.
void replace(Database& db, const Leaderboard& board, const Account& player, const std::optional<Share>& entry);
/// Shows the player's entries to others, or takes them off.
void set_listed(Database& db, const PlayerId& player, bool listed);
void erase(Database& db, const PlayerId& player);

/// Of the player's games that are kept, and that count for the leaderboard.
std::vector<Share> shares_of_games(Database& db, const Leaderboard& board, const PlayerId& player);
/// One for all of the games that retention has deleted, if there were any.
std::vector<Share> past_share(Database& db, const Leaderboard& board, const PlayerId& player);
void set_past_share(Database& db, const Leaderboard& board, const PlayerId& player, const Share& share);

}  // namespace match3::server::entries
