#pragma once

// Counts what one finished game shows of its players.

#include <bitset>
#include <vector>

#include "match3/rules/preview.hpp"
#include "server/anticheat/finding.hpp"

namespace match3::anticheat {

/// Of a seat with more swaps, an even sample is compared with other swaps and other refills.
inline constexpr std::uint32_t max_compared_swaps = 200;

struct Scope {
    std::bitset<max_seats> seats;
    /// Two people played for a rating or a leaderboard, so that one could give the other something by losing.
    bool contested = false;
};

/// A finding for each seat, which is empty outside the scope. The error says why the record cannot be played.
Result<std::vector<Finding>, std::string> examine(const Record& record, std::shared_ptr<const Level> level,
                                                  const Scope& scope);

/// One scale for comparing swaps, on which the goal's targets come before points.
[[nodiscard]] inline std::int64_t worth(Yield yield) {
    constexpr std::int64_t for_a_target = 10'000;
    return for_a_target * yield.targets + yield.points;
}

}  // namespace match3::anticheat
