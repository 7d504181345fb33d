#pragma once

// The leaderboards themselves. Their entries have a repository of their own.

#include "server/db/database.hpp"
#include "server/domain/leaderboard.hpp"

#define BOARD_COLUMNS "b.id, b.number, b.tally, b.starts_ms, b.ends_ms, b.title, b.grace_ms, b.final, b.version"

namespace match3::server::leaderboards {

/// From `BOARD_COLUMNS`. Nothing for a kind that a later release has added.
std::optional<Leaderboard> read(const Row& row);

/// Nothing if it has not been stored. In a transaction that writes, it cannot become final until that ends.
std::optional<Leaderboard> find(Database& db, std::string_view id);
std::optional<Leaderboard> find(Database& db, std::int64_t number);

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
