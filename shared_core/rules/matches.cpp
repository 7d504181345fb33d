#include "matches.hpp"

namespace match3 {

Matches find_matches(const Level& level, const Board& board) {
    return with_best_lanes([&]<class Lanes>(const Lanes&) -> Matches {
        const bool squares_count = level.makes(Behavior::flyer);
        CellSet row_threes;
        CellSet column_threes;
        CellSet squares;
        for_each_column<Lanes>(board, [&](int x) {
            const Lanes here = colors_at<Lanes>(board, x);
            const Lanes row_pair = here & colors_at<Lanes>(board, x + 1);
            const Lanes column_pair = here & below(here);
            row_threes.add_rows(x, rows_set(row_pair & colors_at<Lanes>(board, x + 2)));
            column_threes.add_rows(x, rows_set(column_pair & below(column_pair)));
            if (squares_count) squares.add_rows(x, rows_set(row_pair & below(row_pair)));
        });
        return {row_threes, column_threes, squares};
    });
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
    const auto color = [&](int dx, int dy) -> unsigned {
        const Position other{at.x + dx, at.y + dy};
        return board.contains(other) ? board.color_bit(other) : 0;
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
