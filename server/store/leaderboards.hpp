#pragma once

// The leaderboards themselves. Their entries have a repository of their own.

#include "server/db/database.hpp"
#include "server/domain/leaderboard.hpp"

namespace match3::server::leaderboards {

/// Nothing if it has not been stored. In a transaction that writes, it cannot become final until that ends.
std::optional<Leaderboard> find(Database& db, std::string_view id);
std::optional<Leaderboard> find(Database& db, std::int64_t number);
/// Those that the player has an entry on, the latest entry first.
std::vector<Leaderboard> of(Database& db, const PlayerId& player);
/// Newest first, of those whose ids begin with `prefix` and whose numbers are below `before`.
std::vector<Leaderboard> list(Database& db, std::string_view prefix, std::int64_t before, int count);

/// Makes or changes it, and returns its number.
std::int64_t put(Database& db, const Leaderboard& board);
/// Makes a named one with no settings, unless it is there.
void add(Database& db, std::string_view id);
/// Whether a game was ever made for this named one.
bool has_games(Database& db, const Leaderboard& board);
void note_game(Database& db, std::string_view id);
/// Makes at most `count` of those that have closed final, and returns their numbers.
std::vector<std::int64_t> finalize(Database& db, std::int64_t utc_ms, int count);

}  // namespace match3::server::leaderboards
