#include "arrange.hpp"

#include <algorithm>
#include <span>

#include "matches.hpp"

namespace match3 {
namespace {

/// Cells in reading order, without allocating.
class CellList {
public:
    template <class Wanted>
    CellList(const Board& board, Wanted wanted) {
        for (int y = 0; y < board.height(); ++y) {
            for (int x = 0; x < board.width(); ++x) {
                if (wanted(Position{x, y})) cells_[size_++] = {x, y};
            }
        }
    }

    [[nodiscard]] std::span<const Position> view() const { return {cells_.data(), size_}; }

private:
    std::array<Position, max_cells> cells_;
    std::size_t size_ = 0;
};

/// Empties the cells and has `fill` fill them, until the board is playable.
template <class Fill>
bool try_until_playable(const Level& level, Board& board, std::span<const Position> cells, int tries, Fill fill) {
    const Board before = board;
    for (int attempt = 0; attempt < tries; ++attempt) {
        for (const Position at : cells) board.put(level, at, {});
        if (fill() && matched_cells<NarrowLanes>(level, board).empty() && !legal_swaps(level, board).empty())
            return true;
    }
    board = before;
    return false;
}

/// Draws each cell's color from those that make no match there.
/// It gets the plain piece of that color, unless it is among the `drawn` cells, whose blocks the level gives.
bool draw_colors(const Level& level, Board& board, std::span<const Position> cells, unsigned colors, CellSet drawn,
                 const Seed& seed, Stream& stream) {
    return with_best_lanes([&]<class Lanes>(const Lanes&) {
        for (const Position at : cells) {
            const unsigned open = colors & ~unsigned{colors_that_match(level, board, at)};
            if (open == 0) return false;
            const int place = stream.below(seed, __builtin_popcount(open));
            const auto color = static_cast<Color>(1 + __builtin_ctzll(Lanes::drop_lowest(open, place)));
            const Cell model = level.spec().board[at];
            board.put(
                level, at,
                drawn.has(at) ? Cell{level.recolored(model.block, color), model.counter} : Cell{level.plain(color)});
        }
        return true;
    });
}

/// Gives each cell one of the pieces not yet placed: the first, from a drawn place in their list, that makes no match.
/// `origins[i]` becomes where the piece now in `cells[i]` stood on `before`.
bool draw_places(const Level& level, Table& table, const Board& before, std::span<const Position> cells,
                 std::array<Position, max_cells>& origins) {
    std::copy(cells.begin(), cells.end(), origins.begin());
    const int total = static_cast<int>(cells.size());
    for (int i = 0; i < total; ++i) {
        const unsigned barred = colors_that_match(level, table.board, cells[i]);
        int pick = i + table.shuffles.below(table.seed, total - i);
        for (int passed = 1; (before.color_bit(origins[pick]) & barred) != 0; ++passed) {
            if (passed == total - i) return false;
            pick = pick + 1 == total ? i : pick + 1;
        }
        std::swap(origins[i], origins[pick]);
        table.board.put(level, cells[i], before.cell(origins[i]));
    }
    return true;
}

bool rearrange(const Level& level, Table& table, Wave* wave) {
    Board& board = table.board;
    const Board before = board;
    const CellList plain(board, [&](Position at) { return board.is(at, trait::plain); });
    const std::span<const Position> cells = plain.view();

    std::array<Position, max_cells> origins;
    if (try_until_playable(level, board, cells, max_shuffle_tries,
                           [&] { return draw_places(level, table, before, cells, origins); })) {
        for (std::size_t i = 0; wave != nullptr && i < cells.size(); ++i) {
            if (origins[i] != cells[i]) wave->moved.push_back({origins[i], cells[i]});
        }
        return true;
    }
    if (try_until_playable(level, board, cells, max_shuffle_tries, [&] {
            return draw_colors(level, board, cells, level.random_colors(), {}, table.seed, table.shuffles);
        })) {
        for (const Position at : cells) {
            if (wave != nullptr && board.block(at) != before.block(at)) wave->changed.push_back({at, board.cell(at)});
        }
        return true;
    }
    return false;
}

}  // namespace

bool deal(const Level& level, Board& board, const Seed& seed) {
    CellSet random = board.empty_cells();
    CellSet drawn;
    for (const Position at : level.spec().empty_cells) random.remove(at);
    for (const Position at : level.spec().random_color_cells) drawn.add(at);
    const CellList cells(board, [&](Position at) { return random.has(at) || drawn.has(at); });
    Stream stream(Purpose::deal);
    return try_until_playable(level, board, cells.view(), max_deal_tries, [&] {
        return draw_colors(level, board, cells.view(), level.deal_colors(), drawn, seed, stream);
    });
}

bool shuffle(const Level& level, Table& table, Diff* diff) {
    Wave wave;
    if (!rearrange(level, table, diff != nullptr ? &wave : nullptr)) return false;
    table.legal = legal_swaps(level, table.board);
    if (diff != nullptr) diff->shuffle = std::move(wave);
    return true;
}

}  // namespace match3
