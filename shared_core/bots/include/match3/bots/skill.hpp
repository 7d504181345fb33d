#pragma once

// A bot of any strength, and the use of boosters. Like the other bots, they get only what a player can see.

#include <optional>

#include "match3/rules/sight.hpp"

namespace match3 {

inline constexpr int random_skill = 0;
inline constexpr int greedy_skill = 100;
inline constexpr int planner_skill = 200;

/// Between two of those three, each swap is that of one or the other: at 130, three in ten are the planner's and the
/// rest greedy's. Each move needs another `whim`, which may be the next number.
[[nodiscard]] Swap skilled_swap(const Sight& sight, int skill, std::uint64_t whim);

/// The booster to use before the next swap, if any. Most are saved for the last move, when it is plain what the goal
/// still lacks, and are then aimed where they do most. The game may refuse a shuffle.
[[nodiscard]] std::optional<Boost> booster_to_use(const Sight& sight, std::uint64_t whim);

}  // namespace match3
