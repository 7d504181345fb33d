#include "lanes.hpp"
#include "match3/rules/board.hpp"

namespace match3 {
namespace {

/// For each cell, finds the colors that would complete a match there without the help of one neighbor. If that
/// neighbor has such a color, swapping the two makes the match.
SwapSet matching_swaps(const Board& board, bool squares_count) {
    CellSet with_right;
    CellSet with_below;
    Lanes far_left{};
    Lanes left{};
    Lanes here = load(board.column(0).color_bit);
    Lanes right = load(board.column(1).color_bit);
    Lanes left_takes_from_here{};
    for_each_column(board, [&](int x) {
        const Lanes far_right = load(board.column(x + 2).color_bit);
        const Lanes up = above(here);
        const Lanes down = below(here);
        Lanes to_the_left = left & far_left;
        Lanes to_the_right = right & far_right;
        Lanes upward = up & above(up);
        Lanes downward = down & below(down);
        const Lanes in_row = to_the_left | to_the_right | (left & right);
        const Lanes in_column = upward | downward | (up & down);
        if (squares_count) {
            const Lanes up_left = up & left & above(left);
            const Lanes up_right = up & right & above(right);
            const Lanes down_left = down & left & below(left);
            const Lanes down_right = down & right & below(right);
            to_the_left |= up_left | down_left;
            to_the_right |= up_right | down_right;
            upward |= up_left | up_right;
            downward |= down_left | down_right;
        }
        // Each pair is noted at its right cell here, and stepped to its left cell below.
        with_right.add_rows(x, rows_set(left_takes_from_here | (left & (to_the_right | in_column))));
        with_below.add_rows(x, rows_set((down & (upward | in_row)) | below(up & (downward | in_row))));
        left_takes_from_here = right & (to_the_left | in_column);
        far_left = left;
        left = here;
        here = right;
        right = far_right;
    });
    return {with_right.left(), with_below};
}

void add_combinations(const Board& board, SwapSet& swaps) {
    const CellSet specials = board.with_trait(trait::special);
    swaps.with_right |= specials & specials.left();
    swaps.with_below |= specials & specials.up();
    const CellSet bombs = board.with_trait(trait::bomb);
    if (bombs.empty()) return;
    const CellSet colored = board.with_color(0xff);
    swaps.with_right |= (bombs & colored.left()) | (colored & bombs.left());
    swaps.with_below |= (bombs & colored.up()) | (colored & bombs.up());
}

}  // namespace

SwapSet legal_swaps(const Level& level, const Board& board) {
    SwapSet swaps = matching_swaps(board, level.makes(Behavior::flyer));
    if (level.uses(trait::special)) add_combinations(board, swaps);
    const CellSet swappable = board.with_trait(trait::swaps);
    return {swaps.with_right & swappable & swappable.left(), swaps.with_below & swappable & swappable.up()};
}

std::vector<Swap> SwapSet::list() const {
    std::vector<Swap> swaps;
    for (int y = 0; y < max_board_side; ++y) {
        for (int x = 0; x < max_board_side; ++x) {
            if (with_right.has({x, y})) swaps.push_back({{x, y}, {x + 1, y}});
            if (with_below.has({x, y})) swaps.push_back({{x, y}, {x, y + 1}});
        }
    }
    return swaps;
}

}  // namespace match3
