#pragma once

// What a game, a player and an item each add to the figures. Adding with the sign -1 takes that out again.

#include "server/stats/careers.hpp"
#include "server/stats/sums.hpp"

namespace match3::server::stats {

/// By how much a batch changes the figures.
struct Totals {
    std::map<LevelVersion, Sums> levels;
    std::map<std::pair<DayNumber, LevelVersion>, std::int64_t> stops;
    std::map<DailyKey, std::int64_t> daily;

    void add(const CountedGame& game, int sign);
    void add(const Career& career, int sign);
    void add(const CountedItem& flow, int sign);
};

}  // namespace match3::server::stats
