#pragma once

#include <optional>

#include "match3/rules/game.hpp"
#include "scoring.hpp"

namespace match3 {

/// Why the board refuses the swap, if it does.
[[nodiscard]] std::optional<Refusal> refuse(const Table& table, Swap swap);

/// What a swap or a booster did to the board.
struct Cascade {
    int waves = 0;
    Gains gains;
    bool cleared_growth = false;
    /// A group had four cells or more. It is only looked for on request.
    bool matched_four = false;
    /// False if the wave limit left a match standing.
    bool settled = true;
    bool shuffled = false;
    bool sent_flyers = false;
};

struct ResolveOptions {
    int max_waves = max_waves_per_move;
    bool spots_fours = false;
};

// Both run waves until the board has settled, and lower `targets_left`. `diff` may be null, and then nothing is
// allocated.

/// Both blocks must be ones that swap.
Cascade resolve_swap(const Level& level, Table& table, TargetCounts& targets_left, Swap swap, Diff* diff,
                     ResolveOptions options = {});
Cascade resolve_hit(const Level& level, Table& table, TargetCounts& targets_left, Position at, Diff* diff);

}  // namespace match3
