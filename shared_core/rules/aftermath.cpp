#include "aftermath.hpp"

#include "cell_walk.hpp"
#include "lanes.hpp"

namespace match3 {
namespace {

void show_change(const Board& board, Position at, Diff* diff) {
    if (diff == nullptr) return;
    if (!diff->aftermath) diff->aftermath.emplace();
    std::vector<Placement>& changed = diff->aftermath->changed;
    // A floor may spread under a block that has just changed.
    std::erase_if(changed, [&](const Placement& earlier) { return earlier.at == at; });
    changed.push_back({at, board.cell(at)});
}

void change(const Level& level, Board& board, Position at, Cell cell, Diff* diff) {
    board.put(level, at, cell);
    show_change(board, at, diff);
}

/// Returns whether one reached 0.
bool count_down(const Level& level, Board& board, Diff* diff) {
    bool reached_zero = false;
    for (const Position at : CellWalk(board.with_behavior(level, Behavior::countdown))) {
        Cell cell = board.cell(at);
        reached_zero = --cell.counter == 0 || reached_zero;
        change(level, board, at, cell, diff);
    }
    return reached_zero;
}

template <class Lanes>
void grow(const Level& level, Table& table, Diff* diff) {
    Board& board = table.board;
    const CellSet growths = board.with_behavior(level, Behavior::growth) - board.locks();
    if (growths.empty()) return;
    const CellSet prey = level.walls().beside(growths) & board.with_trait(trait::plain);
    if (prey.empty()) return;
    const Position at = prey.nth(table.growth.below(table.seed, prey.count()), Lanes::drop_lowest);
    BlockId parent = level.only_with(Behavior::growth);
    if (parent == no_block) parent = board.block((level.walls().beside(CellSet(at)) & growths).first());
    change(level, board, at, {parent, static_cast<std::uint8_t>(level.profile(parent).layers)}, diff);
}

template <class Lanes>
void creep(const Level& level, Table& table, int kind, Diff* diff) {
    Board& board = table.board;
    const CellSet sources = board.floored().of(static_cast<std::uint8_t>(1U << kind));
    const CellSet bare = (level.walls().beside(sources) & level.usable_cells()) - board.floored().any();
    if (bare.empty()) return;
    const Position at = bare.nth(table.growth.below(table.seed, bare.count()), Lanes::drop_lowest);
    board.lay_floor(level, at, kind);
    show_change(board, at, diff);
}

}  // namespace

Aftermath run_aftermath(const Level& level, Table& table, const Cascade& cascade, Diff* diff) {
    return with_best_lanes([&]<class Lanes>(const Lanes&) {
        const bool counted_down = count_down(level, table.board, diff);
        if (!cascade.cleared_growth) grow<Lanes>(level, table, diff);
        const unsigned spared = level.floors_that_spread(Spread::after_moves) & ~unsigned{cascade.worn_floors};
        for (unsigned rest = spared; rest != 0; rest &= rest - 1) creep<Lanes>(level, table, __builtin_ctz(rest), diff);
        return Aftermath{counted_down};
    });
}

}  // namespace match3
