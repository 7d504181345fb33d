#pragma once

#include "lanes.hpp"
#include "match3/rules/board.hpp"

namespace match3 {

/// Every match on a board. A longer run is a chain of threes that overlap.
struct Matches {
    CellSet row_threes;     ///< by their left cell
    CellSet column_threes;  ///< by their top cell
    CellSet squares;        ///< by their top left cell

    [[nodiscard]] CellSet in_rows() const { return row_threes | (row_threes | row_threes.right()).right(); }
    [[nodiscard]] CellSet in_columns() const { return column_threes | (column_threes | column_threes.down()).down(); }
    /// At least one cell of each group that is more than a bare three, and of no other.
    [[nodiscard]] CellSet in_large_groups() const {
        return (row_threes & row_threes.left()) | (column_threes & column_threes.up()) | (in_rows() & in_columns()) |
               squares;
    }
};

[[nodiscard]] Matches find_matches(const Level& level, const Board& board);

/// The cells of all the matches that share cells, directly or through others, with one at any of `cells`.
[[nodiscard]] CellSet groups_at(const Matches& matches, CellSet cells);

/// The cells of all matches. Most waves need to know no more.
template <class Lanes>
[[nodiscard, gnu::always_inline]] inline CellSet matched_cells(const Level& level, const Board& board) {
    const bool squares_count = level.makes(Behavior::flyer);
    CellSet matched;
    for_each_column<Lanes>(board, [&](int x) {
        const Lanes here = colors_at<Lanes>(board, x);
        const Lanes like_left = here & colors_at<Lanes>(board, x - 1);
        const Lanes like_right = here & colors_at<Lanes>(board, x + 1);
        const Lanes like_below = here & below(here);
        const Lanes in_row =
            (like_left & (colors_at<Lanes>(board, x - 2) | like_right)) | (like_right & colors_at<Lanes>(board, x + 2));
        // The cells that are in a match with the one below.
        Lanes joined = like_below & (above(like_below) | below(like_below));
        if (squares_count) joined = joined | (like_left & below(like_left)) | (like_right & below(like_right));
        matched.add_rows(x, rows_set(in_row | joined | above(joined)));
    });
    return matched;
}

/// The colors, as bits, that would make a match if the empty cell took them.
[[nodiscard]] std::uint8_t colors_that_match(const Level& level, const Board& board, Position at);

}  // namespace match3
