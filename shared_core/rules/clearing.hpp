#pragma once

#include "resolver.hpp"
#include "targets.hpp"

namespace match3 {

struct Hits {
    /// The cells of the wave's matches.
    CellSet matched;
    /// All that are hit, empty ones too.
    CellSet cells;
    /// Those of them with a block or a cover that can be hit.
    CellSet blocks;
};

struct Cleared {
    /// Their blocks are still on the board.
    CellSet cells;
    /// One cell of each generator that worked.
    CellSet generators;
    /// What the blocks are worth, with their multipliers.
    std::uint32_t points = 0;
    Changed changed = Changed::blocks;
};

/// The ingredients that stand on exits.
[[nodiscard]] inline CellSet arrived(const Level& level, const Board& board) {
    return board.with_behavior(level, Behavior::ingredient) & board.exits();
}

/// What a wave's hits do beyond removing blocks: to covers, layers, floors, treasures and targets. What the cleared
/// blocks give, points aside, is added to the cascade. `wave` may be null.
[[nodiscard]] Cleared clear(const Level& level, Board& board, const Hits& hits, TargetCounts& targets_left,
                            Cascade& cascade, Wave* wave);

}  // namespace match3
