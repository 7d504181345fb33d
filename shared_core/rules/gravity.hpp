#pragma once

#include "match3/model/diff.hpp"
#include "match3/rules/table.hpp"
#include "refill.hpp"

namespace match3 {

/// Reads a finished straight fall off the board, where every cell that took part now holds a falling block.
void record_fall(const Board& board, const CellSet& was_vacant, Wave& wave);

/// `fall_and_refill` where something may be in the way, or the level says which pieces enter.
void fall_and_refill_with_care(const Level& level, Table& table, const CellSet& vacant, Wave* wave);

/// Lets blocks fall into the `vacant` cells, whatever those still hold, and new pieces in after them.
/// `wave` may be null.
template <class Lanes>
[[gnu::always_inline]] inline void fall_and_refill(const Level& level, Table& table, const CellSet& vacant,
                                                   Wave* wave) {
    if (!level.is_open() || !level.refills_by_color()) return fall_and_refill_with_care(level, table, vacant, wave);
    // From the top down, so that all above a cell is filled by its turn, and the first piece drawn lands lowest.
    for (const Position at : vacant) Lanes::shift_down(table.board.column(at.x), at.y, draw_plain(level, table, at.x));
    if (wave != nullptr) record_fall(table.board, vacant, *wave);
}

/// Lets blocks fall straight into the `vacant` cells, and leaves empty those that new pieces would take. In a level
/// that follows chutes, it only empties them.
void fall_alone(const Level& level, Board& board, const CellSet& vacant);

}  // namespace match3
