#pragma once

// How far a board is from a target, beyond what the target's own count shows.

#include "match3/rules/board.hpp"

namespace match3 {

/// That of the blocks which the target counts, if they all have the same.
[[nodiscard]] Behavior behavior_of(const Level& level, const Target& target);

/// The hits that the board still needs for a target that is `left` short, where the target counts only the last of
/// several: the layers of its floors, its covers or its blocks, and those over its treasures.
[[nodiscard]] int work_left(const Level& level, const Board& board, const Target& target, int left);

/// The cells that the target's ingredients have come on their ways, for the furthest `left` of them.
[[nodiscard]] int way_made(const Level& level, const Board& board, const Target& target, int left);

}  // namespace match3
