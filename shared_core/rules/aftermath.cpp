#include "aftermath.hpp"

namespace match3 {
namespace {

void change(const Level& level, Board& board, Position at, Cell cell, Diff* diff) {
    board.put(level, at, cell);
    if (diff == nullptr) return;
    if (!diff->aftermath) diff->aftermath.emplace();
    diff->aftermath->changed.push_back({at, board.cell(at)});
}

/// Returns whether one reached 0.
bool count_down(const Level& level, Board& board, Diff* diff) {
    bool reached_zero = false;
    for (const Position at : board.with_behavior(level, Behavior::countdown)) {
        Cell cell = board.cell(at);
        reached_zero = --cell.counter == 0 || reached_zero;
        change(level, board, at, cell, diff);
    }
    return reached_zero;
}

void grow(const Level& level, Table& table, Diff* diff) {
    Board& board = table.board;
    const CellSet growths = board.with_behavior(level, Behavior::growth);
    const CellSet prey = growths.beside() & board.with_trait(trait::plain);
    if (prey.empty()) return;
    const Position at = prey.nth(table.growth.below(table.seed, prey.count()));
    const BlockId parent = board.block((CellSet(at).beside() & growths).first());
    change(level, board, at, {parent, static_cast<std::uint8_t>(level.profile(parent).layers)}, diff);
}

}  // namespace

Aftermath run_aftermath(const Level& level, Table& table, bool cleared_growth, Diff* diff) {
    const bool counted_down = count_down(level, table.board, diff);
    if (!cleared_growth) grow(level, table, diff);
    return {counted_down};
}

}  // namespace match3
