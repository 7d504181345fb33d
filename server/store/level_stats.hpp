#pragma once

// The sums of each level's games and of each day's, which outlast the games.

#include "server/db/database.hpp"
#include "server/domain/statistics.hpp"

namespace match3::server::level_stats {

struct Stored {
    LevelVersion on;
    /// Of one level that had this version.
    Hash hash{};
    DayNumber first_day = 0;
    DayNumber last_day = 0;
    std::string sums;
};

std::optional<Stored> find(Database& db, const LevelVersion& on);
/// Each version of the level, and all of them together.
std::vector<Stored> of_level(Database& db, std::string_view level);
/// The ids of all levels that have been played, in order.
std::vector<std::string> levels(Database& db);
void put(Database& db, const Stored& stored);
/// Empty if no game was ever made on it.
std::string level_bytes(Database& db, const Hash& hash);
/// Of the latest `count` games that count, those that retention has not deleted.
std::vector<std::string> latest_replays(Database& db, const LevelVersion& on, int count);

/// The latest `count` games that count, less those that retention has deleted. `on` needs a version.
std::vector<std::pair<GameId, CountedGame>> latest_games(Database& db, const LevelVersion& on, int count);

/// Adds to the players whose latest game of the campaign was here, and who last played on that day.
void add_stops(Database& db, DayNumber day, const LevelVersion& on, std::int64_t players);
/// Those of them who last played on this day or later.
std::map<LevelVersion, std::int64_t> stops_since(Database& db, DayNumber day);

void add_daily(Database& db, const DailyKey& key, std::int64_t amount);
/// Both days are included.
std::map<DailyKey, std::int64_t> daily(Database& db, DayNumber first, DayNumber last);

}  // namespace match3::server::level_stats
