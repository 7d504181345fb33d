#include "gravity.hpp"

#include "chute_fall.hpp"
#include "lanes.hpp"
#include "refill.hpp"

namespace match3 {
namespace {

/// Fills one vacant cell: each falling block above it goes down to the next place, and `piece` takes the last.
template <class Lanes>
[[gnu::always_inline]] inline void lower_onto(const Level& level, Board& board, Position vacant,
                                              const Level::Piece& piece) {
    const std::uint32_t rows_above = (1U << vacant.y) - 1;
    if ((rows_with(board, vacant.x, trait::falls) & rows_above) == rows_above) {
        // With nothing in the way, that is one shift.
        return Lanes::shift_down(board.column(vacant.x), vacant.y, piece);
    }
    for (Position source{vacant.x, vacant.y - 1}; source.y >= 0; --source.y) {
        if (!board.is(source, trait::falls)) continue;
        board.put(level, vacant, board.cell(source));
        vacant = source;
    }
    board.put(level, vacant, {piece.block, piece.counter});
}

/// Removes the lowest of the rows, and returns it.
int take_lowest(std::uint32_t& rows) {
    const int y = 31 - __builtin_clz(rows);
    rows ^= 1U << y;
    return y;
}

}  // namespace

[[gnu::noinline]] void record_fall(const Board& board, const CellSet& was_vacant, Wave& wave) {
    for (std::uint32_t columns = was_vacant.columns(); columns != 0; columns &= columns - 1) {
        const int x = __builtin_ctz(columns);
        const std::uint32_t gaps = was_vacant.rows(x);
        std::uint32_t targets = rows_with(board, x, trait::falls) & ~0U >> __builtin_clz(gaps);
        // Filled in place: `push_back` would stall on a copy of what has just been written in pieces.
        for (std::uint32_t sources = targets & ~gaps; sources != 0;) {
            Movement& movement = wave.moved.emplace_back();
            movement.from = {x, take_lowest(sources)};
            movement.to = {x, take_lowest(targets)};
        }
        while (targets != 0) {
            Placement& piece = wave.entered.emplace_back();
            piece.at = {x, take_lowest(targets)};
            piece.cell = board.cell(piece.at);
        }
    }
}

[[gnu::noinline]] void fall_and_refill_with_care(const Level& level, Table& table, const CellSet& vacant, Wave* wave) {
    Board& board = table.board;
    if (level.follows_chutes()) return fall_along_chutes(level, table, vacant, wave);
    if (!level.spec().spawns.empty()) NarrowLanes::vacate(board, vacant);
    with_best_lanes([&]<class Lanes>(const Lanes&) {
        for (const Position at : vacant)
            lower_onto<Lanes>(level, board, at, level.piece(next_piece(level, table, at.x)));
    });
    if (wave != nullptr) record_fall(board, vacant, *wave);
}

[[gnu::noinline]] void fall_alone(const Level& level, Board& board, const CellSet& vacant) {
    if (level.follows_chutes()) return NarrowLanes::vacate(board, vacant);
    // As cells that fall, the empty ones keep later falls to one shift.
    with_best_lanes([&]<class Lanes>(const Lanes&) {
        for (const Position at : vacant) lower_onto<Lanes>(level, board, at, {.traits = trait::falls});
    });
}

}  // namespace match3
