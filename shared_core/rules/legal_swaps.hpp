#pragma once

#include "match3/rules/board.hpp"

namespace match3 {

/// `legal_swaps` in place, which spares every move a copy that would stall it.
void find_legal_swaps(const Level& level, const Board& board, SwapSet& legal);

}  // namespace match3
