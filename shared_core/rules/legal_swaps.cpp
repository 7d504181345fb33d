#include "legal_swaps.hpp"

#include "cell_walk.hpp"
#include "lanes.hpp"

namespace match3 {
namespace {

/// A `SwapSet` with no taps, which is small enough to stay in registers.
struct Exchanges {
    CellSet with_right;
    CellSet with_below;
};

/// For each cell, finds the colors that would complete a match there without the help of one neighbor. If that
/// neighbor has such a color, swapping the two makes the match.
template <class Lanes, bool squares_count>
[[gnu::always_inline]] inline Exchanges matching_swaps(const Board& board) {
    CellSet takes_from_left;
    CellSet takes_from_right;
    CellSet with_below;
    for_each_column<Lanes>(board, [&](int x) {
        const Lanes left = colors_at<Lanes>(board, x - 1);
        const Lanes here = colors_at<Lanes>(board, x);
        const Lanes right = colors_at<Lanes>(board, x + 1);
        const Lanes up = above(here);
        const Lanes down = below(here);
        Lanes to_the_left = left & colors_at<Lanes>(board, x - 2);
        Lanes to_the_right = right & colors_at<Lanes>(board, x + 2);
        Lanes upward = up & above(up);
        Lanes downward = down & below(down);
        const Lanes in_row = to_the_left | to_the_right | (left & right);
        const Lanes in_column = upward | downward | (up & down);
        if constexpr (squares_count) {
            const Lanes up_left = left & above(here & left);
            const Lanes up_right = right & above(here & right);
            const Lanes down_left = left & below(here & left);
            const Lanes down_right = right & below(here & right);
            to_the_left = to_the_left | up_left | down_left;
            to_the_right = to_the_right | up_right | down_right;
            upward = upward | up_left | up_right;
            downward = downward | down_left | down_right;
        }
        takes_from_left.add_rows(x, rows_set(left & (to_the_right | in_column)));
        takes_from_right.add_rows(x, rows_set(right & (to_the_left | in_column)));
        with_below.add_rows(x, rows_set((down & (upward | in_row)) | below(up & (downward | in_row))));
    });
    return {takes_from_right | takes_from_left.left(), with_below};
}

template <class Lanes>
[[gnu::always_inline]] inline void add_combinations(const Board& board, Exchanges& swaps) {
    const CellSet specials = with_bits<Lanes>(board, &Board::Column::traits, trait::special);
    swaps.with_right |= specials & specials.left();
    swaps.with_below |= specials & specials.up();
    const CellSet bombs = with_bits<Lanes>(board, &Board::Column::traits, trait::bomb);
    if (bombs.empty()) return;
    const CellSet colored = with_bits<Lanes>(board, &Board::Column::color_bit, 0xff);
    swaps.with_right |= (bombs & colored.left()) | (colored & bombs.left());
    swaps.with_below |= (bombs & colored.up()) | (colored & bombs.up());
}

void add_taps(const Level& level, const Board& board, SwapSet& swaps) {
    CellSet taps = board.with_trait(trait::special);
    for (const Position at : CellWalk(taps)) {
        if (!level.profile(board.block(at)).taps) taps = taps - CellSet(at);
    }
    swaps.taps = taps;
    swaps.with_right |= swaps.taps | swaps.taps.left();
    swaps.with_below |= swaps.taps | swaps.taps.up();
}

/// Leaves only the swaps whose two blocks can change places.
void keep_possible(const Level& level, CellSet swappable, SwapSet& swaps) {
    swaps.with_right = (swaps.with_right & swappable & swappable.left()) - level.walls().on_side(Direction::right);
    swaps.with_below = (swaps.with_below & swappable & swappable.up()) - level.walls().on_side(Direction::down);
}

/// Apart, so that an open level's search does not set up for it.
[[gnu::noinline]] void fit_to_level(const Level& level, const Board& board, SwapSet& swaps) {
    with_best_lanes([&]<class Lanes>(const Lanes&) {
        if (level.has_taps()) add_taps(level, board, swaps);
        keep_possible(level, with_bits<Lanes>(board, &Board::Column::traits, trait::swaps), swaps);
    });
}

}  // namespace

void find_legal_swaps(const Level& level, const Board& board, SwapSet& legal) {
    with_best_lanes([&]<class Lanes>(const Lanes&) {
        Exchanges swaps =
            level.makes(Behavior::flyer) ? matching_swaps<Lanes, true>(board) : matching_swaps<Lanes, false>(board);
        if (level.uses(trait::special)) add_combinations<Lanes>(board, swaps);
        legal.with_right = swaps.with_right;
        legal.with_below = swaps.with_below;
        legal.taps = {};
    });
    if (!level.is_open()) fit_to_level(level, board, legal);
}

SwapSet legal_swaps(const Level& level, const Board& board) {
    SwapSet legal;
    find_legal_swaps(level, board, legal);
    return legal;
}

int SwapSet::count() const {
    return with_best_lanes([this](const auto&) { return with_right.count() + with_below.count() + taps.count(); });
}

Swap SwapSet::nth(int n) const {
    return with_best_lanes([this, n]<class Lanes>(const Lanes&) -> Swap {
        if (!taps.empty()) [[unlikely]] {
            if (const int swaps = with_right.count() + with_below.count(); n >= swaps) return tap(taps.nth(n - swaps));
        }
        const int sideways = with_right.count();
        const int below = int{n >= sideways};
        const Position at = std::array{&with_right, &with_below}[below]->nth(n - below * sideways, Lanes::drop_lowest);
        return {at, {at.x + 1 - below, at.y + below}};
    });
}

std::vector<Swap> SwapSet::list() const {
    std::vector<Swap> swaps;
    for (int y = 0; y < max_board_side; ++y) {
        for (int x = 0; x < max_board_side; ++x) {
            if (with_right.has({x, y})) swaps.push_back({{x, y}, {x + 1, y}});
            if (with_below.has({x, y})) swaps.push_back({{x, y}, {x, y + 1}});
            if (taps.has({x, y})) swaps.push_back(tap({x, y}));
        }
    }
    return swaps;
}

}  // namespace match3
