#include "matches.hpp"

#include "lanes.hpp"

namespace match3 {

Matches find_matches(const Level& level, const Board& board) {
    const bool squares_count = level.makes(Behavior::flyer);
    CellSet row_threes;
    CellSet column_threes;
    CellSet squares;
    Lanes here = load(board.column(0).color_bit);
    Lanes next = load(board.column(1).color_bit);
    for_each_column(board, [&](int x) {
        const Lanes after_next = load(board.column(x + 2).color_bit);
        const Lanes row_pair = here & next;
        const Lanes column_pair = here & below(here);
        row_threes.add_rows(x, rows_set(row_pair & after_next));
        column_threes.add_rows(x, rows_set(column_pair & below(column_pair)));
        if (squares_count) squares.add_rows(x, rows_set(row_pair & below(row_pair)));
        here = next;
        next = after_next;
    });
    return {row_threes, column_threes, squares};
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
