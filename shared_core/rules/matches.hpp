#pragma once

#include "match3/rules/board.hpp"

namespace match3 {

/// Every match on a board. A longer run is a chain of threes that overlap.
struct Matches {
    CellSet row_threes;     ///< by their left cell
    CellSet column_threes;  ///< by their top cell
    CellSet squares;        ///< by their top left cell

    [[nodiscard]] bool empty() const { return (row_threes | column_threes | squares).empty(); }
    [[nodiscard]] CellSet in_rows() const { return row_threes | (row_threes | row_threes.right()).right(); }
    [[nodiscard]] CellSet in_columns() const { return column_threes | (column_threes | column_threes.down()).down(); }
    [[nodiscard]] CellSet in_squares() const {
        const CellSet left_halves = squares | squares.down();
        return left_halves | left_halves.right();
    }
    /// At least one cell of each group that is more than a bare three, and of no other.
    [[nodiscard]] CellSet in_large_groups() const {
        return (row_threes & row_threes.left()) | (column_threes & column_threes.up()) | (in_rows() & in_columns()) |
               squares;
    }
    /// Inlined, since a set that is returned through memory stalls every wave.
    [[nodiscard, gnu::always_inline]] CellSet cells() const { return in_rows() | in_columns() | in_squares(); }
};

[[nodiscard]] Matches find_matches(const Level& level, const Board& board);

/// The colors, as bits, that would make a match if the empty cell took them.
[[nodiscard]] std::uint8_t colors_that_match(const Level& level, const Board& board, Position at);

}  // namespace match3
