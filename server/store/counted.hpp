#pragma once

// What each player adds to the statistics, which is kept so that it can be taken out again.

#include "server/db/database.hpp"
#include "server/domain/statistics.hpp"

namespace match3::server::counted {

/// From a row with the columns of counted_games.
CountedGame read_counted_game(const Row& row);

std::vector<CountedGame> games_after(Database& db, const PlayerId& player, GameNumber after, int count);
/// Those that count, in order, from the game `first` on. Without a version, they are of any.
std::vector<CountedGame> games_on(Database& db, const PlayerId& player, const LevelVersion& on, GameNumber first);
/// Of the campaign's that count, the latest first.
std::vector<CountedGame> latest_games(Database& db, const PlayerId& player, int count);
void put_game(Database& db, const CountedGame& game);
void remove_game(Database& db, const PlayerId& player, GameNumber game);

Tries tries(Database& db, const PlayerId& player, const LevelVersion& on);
/// Without games, the row goes.
void put_tries(Database& db, const PlayerId& player, const LevelVersion& on, const Tries& sums);
/// How many games, by the level's id.
std::vector<std::pair<std::string, std::int64_t>> games_by_level(Database& db, const PlayerId& player);

/// How many games.
std::map<DayNumber, std::int64_t> days(Database& db, const PlayerId& player);
/// With 0, the row goes.
void put_day(Database& db, const PlayerId& player, DayNumber day, std::int64_t games);

/// Nothing if the player has no row.
std::optional<LatestGame> latest(Database& db, const PlayerId& player);
void put_latest(Database& db, const PlayerId& player, const LatestGame& game);

std::optional<CountedItem> item(Database& db, const PlayerId& player, DayNumber day, std::string_view name);
/// Those whose `counts` is not `but_for`, or any without that.
std::vector<CountedItem> items(Database& db, const PlayerId& player, std::optional<bool> but_for, int count);
void put_item(Database& db, const CountedItem& flow);
void remove_item(Database& db, const CountedItem& flow);

/// Removes the player's other rows, if none of their games and items is left.
void erase_rest(Database& db, const PlayerId& player);

}  // namespace match3::server::counted
