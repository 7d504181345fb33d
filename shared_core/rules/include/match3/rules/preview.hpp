#pragma once

// What swaps would do, as far as a player can work it out.

#include <vector>

#include "match3/rules/sight.hpp"

namespace match3 {

struct Yield {
    std::uint32_t points = 0;
    /// How much nearer the goal's targets come, in all.
    int targets = 0;
    /// A flyer took off, and might have landed elsewhere.
    bool by_chance = false;
};

struct Preview {
    Swap swap;
    Yield first_wave;
    /// With the waves that the blocks in sight go on to make as they fall. Unless they all fall straight down, new
    /// pieces decide where they land, and so this is the first wave alone.
    Yield cascade;
};

/// How far a board is from the goal, in any unit.
using GoalDistance = int (*)(const Level&, const Board&, const TargetCounts& targets_left);

/// Of each legal swap, named by its left or upper cell first, and of each tap. Only where flyers land depends on the
/// `imagined` seed. With a `distance`, a first wave's `targets` is how much it takes off that.
[[nodiscard]] std::vector<Preview> preview_swaps(const Sight& sight, const Seed& imagined,
                                                 GoalDistance distance = nullptr);

}  // namespace match3
