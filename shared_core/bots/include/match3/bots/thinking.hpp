#pragma once

// Bots that compare swaps. They get what a player can see, and imagine the pieces that might come.

#include <cstdint>

#include "match3/rules/sight.hpp"

namespace match3 {

/// Less is better. In rules version 2 a target often counts only the last of many hits, so those before count too.
[[nodiscard]] int distance_to_goal(const Level& level, const Board& board, const TargetCounts& targets_left);

/// The swap whose first wave does most for the targets, and then scores most. `whim` breaks ties, and lands flyers.
[[nodiscard]] Swap greedy_swap(const Sight& sight, std::uint64_t whim);

/// The swap that leaves the best prospects on average, over whole cascades with new pieces drawn from `whim`.
[[nodiscard]] Swap planned_swap(const Sight& sight, std::uint64_t whim);

}  // namespace match3
