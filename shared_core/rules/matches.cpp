#include "matches.hpp"

namespace match3 {
namespace {

template <class Lanes>
[[gnu::always_inline]] inline Matches matches_in(const Board& board, bool squares_count) {
    CellSet row_threes;
    CellSet column_threes;
    CellSet squares;
    // With `for_each_column`, g++ leaves the lanes' operations as calls here.
#pragma GCC unroll 12
    for (int x = 0; x < max_board_side; x += Lanes::columns) {
        if (x >= board.width()) break;
        const Lanes here = colors_at<Lanes>(board, x);
        const Lanes row_pair = here & colors_at<Lanes>(board, x + 1);
        const Lanes column_pair = here & below(here);
        row_threes.add_rows(x, rows_set(row_pair & colors_at<Lanes>(board, x + 2)));
        column_threes.add_rows(x, rows_set(column_pair & below(column_pair)));
        if (squares_count) squares.add_rows(x, rows_set(row_pair & below(row_pair)));
    }
    return {row_threes, column_threes, squares};
}

}  // namespace

[[gnu::noinline]] Matches find_matches(const Level& level, const Board& board) {
    return with_best_lanes(
        [&]<class Lanes>(const Lanes&) { return matches_in<Lanes>(board, level.makes(Behavior::flyer)); });
}

CellSet groups_at(const Matches& matches, CellSet cells) {
    const CellSet joined_to_right =
        matches.row_threes | matches.row_threes.right() | matches.squares | matches.squares.down();
    const CellSet joined_to_below =
        matches.column_threes | matches.column_threes.down() | matches.squares | matches.squares.right();
    for (CellSet before; cells != before;) {
        before = cells;
        cells |= (cells & joined_to_right).right() | (cells.left() & joined_to_right);
        cells |= (cells & joined_to_below).down() | (cells.up() & joined_to_below);
    }
    return cells;
}

std::uint8_t colors_that_match(const Level& level, const Board& board, Position at) {
    // A board has zeros in the columns and rows past its last, so those stand in for the ones before its first.
    const auto color = [&](int dx, int dy) -> unsigned {
        return board.color_bit({at.x + dx >= 0 ? at.x + dx : max_board_side, (at.y + dy) & 15});
    };
    const unsigned left = color(-1, 0);
    const unsigned right = color(1, 0);
    const unsigned up = color(0, -1);
    const unsigned down = color(0, 1);
    unsigned colors =
        (left & (color(-2, 0) | right)) | (right & color(2, 0)) | (up & (color(0, -2) | down)) | (down & color(0, 2));
    if (level.makes(Behavior::flyer)) {
        colors |= left & ((up & color(-1, -1)) | (down & color(-1, 1)));
        colors |= right & ((up & color(1, -1)) | (down & color(1, 1)));
    }
    return static_cast<std::uint8_t>(colors);
}

}  // namespace match3
