#include "gravity.hpp"

#include <algorithm>

#include "lanes.hpp"
#include "refill.hpp"
#include "sliding.hpp"

namespace match3 {
namespace {

/// For each y, all ones in the rows down to y.
constexpr auto rows_down_to = [] {
    std::array<Board::Bytes, max_board_side> masks{};
    for (int y = 0; y < max_board_side; ++y) {
        for (int row = 0; row <= y; ++row) masks[y][row] = 0xff;
    }
    return masks;
}();

/// Fills one vacant cell: each falling block above it goes down to the next place, and `piece` takes the last.
[[gnu::always_inline]] inline void lower_onto(const Level& level, Board& board, Position vacant, Cell piece,
                                              Level::Summary summary) {
    Board::Column& column = board.column(vacant.x);
    const unsigned rows_above = (1U << vacant.y) - 1;
    if ((rows_set(load(column.traits) & trait::falls) & rows_above) == rows_above) {
        // With nothing in the way, that is one shift.
        const Lanes moving = load(rows_down_to[vacant.y]);
        const auto shift = [&](Board::Bytes& bytes, std::uint8_t top) {
            const Lanes old = load(bytes);
            store(bytes, ((above(old) | Lanes{top}) & moving) | (old & ~moving));
        };
        shift(column.block, piece.block);
        shift(column.counter, piece.counter);
        shift(column.color_bit, summary.color_bit);
        shift(column.traits, summary.traits);
        return;
    }
    for (Position source{vacant.x, vacant.y - 1}; source.y >= 0; --source.y) {
        if (!board.is(source, trait::falls)) continue;
        board.put(level, vacant, board.cell(source));
        vacant = source;
    }
    board.put(level, vacant, piece);
}

/// Reads a finished fall off the board, where every cell that took part now holds a falling block.
void record_fall(const Board& board, CellSet was_vacant, Wave& wave) {
    // Growing these step by step would cost more than the fall itself.
    const int entering = was_vacant.count();
    wave.entered.reserve(entering);
    wave.moved.reserve(std::min(entering * (board.height() - 1), max_cells));
    int done = -1;
    for (const Position first : was_vacant) {
        const int x = first.x;
        if (x == done) continue;
        done = x;
        const auto place_above = [&](int y) {
            do --y;
            while (y >= 0 && !board.is({x, y}, trait::falls));
            return y;
        };
        int target = place_above(board.height());
        for (int source = target; source >= 0; source = place_above(source)) {
            if (was_vacant.has({x, source})) continue;
            if (source != target) wave.moved.push_back({{x, source}, {x, target}});
            target = place_above(target);
        }
        for (; target >= 0; target = place_above(target))
            wave.entered.push_back({{x, target}, board.cell({x, target})});
    }
}

}  // namespace

void fall_and_refill(const Level& level, Table& table, CellSet vacant, Wave* wave) {
    const bool slides = level.spec().gravity == Gravity::slide;
    if (slides || !level.spec().spawns.empty()) {
        for (const Position at : vacant) table.board.put(level, at, {});
    }
    if (slides) return fall_and_slide(level, table, wave);
    // From the top down, so that all above a cell is filled by its turn, and the first piece drawn lands lowest.
    for (const Position at : vacant) {
        const Cell piece = next_piece(level, table, at.x);
        lower_onto(level, table.board, at, piece, level.summary(piece.block));
    }
    if (wave != nullptr) record_fall(table.board, vacant, *wave);
}

void fall_alone(const Level& level, Board& board, CellSet vacant) {
    // As cells that fall, the empty ones keep later falls to one shift.
    for (const Position at : vacant) lower_onto(level, board, at, {}, {.traits = trait::falls});
}

}  // namespace match3
