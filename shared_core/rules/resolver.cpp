#include "resolver.hpp"

#include <algorithm>
#include <cstdlib>

#include "firing.hpp"
#include "gravity.hpp"
#include "making.hpp"

namespace match3 {
namespace {

/// The blocks that the wave hits, once its specials have fired.
CellSet blocks_hit(const Level& level, Table& table, CellSet matched, const Swap* combination) {
    const Board& board = table.board;
    const bool may_spread = combination != nullptr || level.uses(trait::layered) ||
                            (level.uses(trait::special) && !(matched & board.with_trait(trait::special)).empty());
    if (!may_spread) return matched;
    Firing firing(level, table, matched);
    if (combination != nullptr) combine(level, board, *combination, firing);
    firing.spread();
    const CellSet hit = firing.hit();
    return hit == matched ? hit : hit & board.with_trait(trait::clearable);
}

/// Takes one layer from each hit block that has more than one. Returns the others, which are cleared.
CellSet peel(const Level& level, Board& board, CellSet hit, Wave* wave) {
    if (!level.uses(trait::layered)) return hit;
    CellSet cleared = hit;
    for (const Position at : hit) {
        Cell cell = board.cell(at);
        if (cell.counter <= 1) continue;
        --cell.counter;
        board.put(level, at, cell);
        cleared.remove(at);
        if (wave != nullptr) wave->changed.push_back({at, cell});
    }
    return cleared;
}

std::uint32_t worth(const Level& level, const Board& board, CellSet blocks) {
    const auto points_at = [&](Position at) -> std::uint32_t { return level.summary(board.block(at)).points; };
    if (level.has_even_points() && !blocks.empty()) return blocks.count() * points_at(blocks.first());
    std::uint32_t points = 0;
    for (const Position at : blocks) points += points_at(at);
    return points;
}

void record_cleared(CellSet cleared, Wave& wave) {
    wave.cleared.reserve(cleared.count());
    for (const Position at : cleared) wave.cleared.push_back(at);
    std::sort(wave.cleared.begin(), wave.cleared.end(),
              [](Position a, Position b) { return a.y * max_board_side + a.x < b.y * max_board_side + b.x; });
}

/// Fire, clear, make, fall. Returns the wave's points.
std::uint32_t run_wave(const Level& level, Table& table, int number, const Matches& matches, const Swap& swap,
                       bool combination, Wave* wave) {
    Board& board = table.board;
    NewSpecials specials;
    if (level.makes_specials()) {
        specials.plan(level, board, matches, number == 1 ? CellSet(swap.from) | CellSet(swap.to) : CellSet{});
    }
    const CellSet hit = blocks_hit(level, table, matches.cells(), combination ? &swap : nullptr);
    const CellSet cleared = peel(level, board, hit, wave);

    const std::uint32_t points = number * worth(level, board, cleared);

    CellSet vacant = cleared;
    specials.for_each([&](Position at, BlockId block) {
        if (!cleared.has(at)) return;
        board.put(level, at, {block});
        vacant.remove(at);
        if (wave != nullptr) wave->made.push_back({at, board.cell(at)});
    });
    fall_and_refill(level, table, vacant, wave);

    if (wave != nullptr) {
        record_cleared(cleared, *wave);
        wave->points = points;
    }
    return points;
}

}  // namespace

std::optional<Refusal> refuse(const Table& table, Swap swap) {
    const Board& board = table.board;
    const auto [from, to] = swap;
    if (!board.contains(from) || !board.contains(to)) return Refusal::out_of_bounds;
    if (std::abs(from.x - to.x) + std::abs(from.y - to.y) != 1) return Refusal::not_adjacent;
    if (!board.is(from, trait::swaps) || !board.is(to, trait::swaps)) return Refusal::not_swappable;
    const CellSet& legal = from.y == to.y ? table.legal.with_right : table.legal.with_below;
    if (!legal.has({std::min(from.x, to.x), std::min(from.y, to.y)})) return Refusal::no_match;
    return std::nullopt;
}

Cascade resolve(const Level& level, Table& table, Swap swap, Diff* diff) {
    Board& board = table.board;
    bool combination = level.uses(trait::special) && is_combination(board, swap);
    const Cell moved = board.cell(swap.from);
    board.put(level, swap.from, board.cell(swap.to));
    board.put(level, swap.to, moved);

    Cascade cascade;
    for (;; combination = false) {
        const Matches matches = combination ? Matches{} : find_matches(level, board);
        cascade.settled = !combination && matches.empty();
        if (cascade.settled || cascade.waves == max_waves_per_move) return cascade;
        Wave* wave = diff != nullptr ? &diff->waves.emplace_back() : nullptr;
        cascade.points += run_wave(level, table, ++cascade.waves, matches, swap, combination, wave);
    }
}

}  // namespace match3
