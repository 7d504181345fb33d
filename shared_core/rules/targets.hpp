#pragma once

// How a goal's targets go down, and how those that ask for all of something follow the board.

#include <array>

#include "match3/model/diff.hpp"
#include "match3/rules/board.hpp"

namespace match3 {

/// What one wave did that a target can count.
struct Harvest {
    /// One cell of each cleared block, which is still on the board.
    CellSet blocks;
    /// One cell of each generator that worked.
    CellSet generators;
    /// Whether a floor or a cover changed. If not, all that follows is 0.
    bool has_layers = false;
    int jelly = 0;
    int treasures = 0;
    /// By kind: the cells that lost their last layer, or got a floor that spreads with matches.
    std::array<std::uint8_t, max_kinds + 1> floors{};
    std::array<std::uint8_t, max_kinds + 1> covers{};
};

// In both, `wave` may be null.

/// Lowers each target that has a count.
void collect(const Level& level, const Board& board, const Harvest& harvest, TargetCounts& left, Wave* wave);

/// Sets each target that asks for all of something to what the board has left of it.
void recount(const Level& level, const Board& board, TargetCounts& left, Wave* wave);

}  // namespace match3
