#pragma once

// The sums of each level's games, which outlast the games.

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
/// Empty if no game was ever made on it.
std::string level_bytes(Database& db, const Hash& hash);
/// Of the latest `count` games that count, those that retention has not deleted.
std::vector<std::string> latest_replays(Database& db, const LevelVersion& on, int count);

}  // namespace match3::server::level_stats
