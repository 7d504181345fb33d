#pragma once

// Players' entries on leaderboards, and their ranks. The leaderboard must have been stored.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"
#include "server/domain/tallies.hpp"

namespace match3::server::entries {

/// Each dirties a page of its own in the index of its leaderboard, so this many make a commit of about a megabyte.
inline constexpr int entries_per_slice = 200;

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

/// Shows a slice of the player's entries to others, or takes them off, as the account says. It begins behind the
/// leaderboard with this number, and returns the same for the next slice unless it was the last.
std::optional<std::int64_t> relist_some(Database& db, const Account& player, std::int64_t after);
/// With what retention has kept for them. Returns true if there may be more.
bool erase_some(Database& db, const PlayerId& player);

}  // namespace match3::server::entries
