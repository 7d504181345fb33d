#pragma once

#include "match3/rules/board.hpp"

namespace match3 {

/// Of the cells that a flyer could land on, those that are of most use to the goal.
[[nodiscard]] CellSet most_useful(const Level& level, const Board& board, const TargetCounts& left, CellSet candidates);

}  // namespace match3
