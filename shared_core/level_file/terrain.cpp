#include "terrain.hpp"

#include <optional>

#include "match3/rules/board.hpp"

namespace match3 {
namespace {

/// The next open cell that a block falls to, from a place that may lie above the board.
std::optional<Position> next_below(const LevelSpec& spec, CellSet open, Position at) {
    for (++at.y; at.y < spec.board.height(); ++at.y) {
        if (open.has(at)) return at;
        if (spec.gravity == Gravity::slide && spec.board[at].floor != Floor::hole) break;
    }
    return std::nullopt;
}

}  // namespace

CellSet open_cells(const LevelSpec& spec) {
    CellSet open;
    for (int i = 0; i < spec.board.size(); ++i) {
        const Cell cell = spec.board[i];
        const bool has_profile = cell.block != no_block && cell.block <= spec.profiles.size();
        const Profile* profile = has_profile ? &spec.profiles[cell.block - 1] : nullptr;
        const bool stays = profile != nullptr && profile->indestructible && !profile->swaps && !profile->falls;
        if (cell.floor != Floor::hole && !stays) open.add(spec.board.position(i));
    }
    return open;
}

CellSet cells_in_reach(const Level& level) {
    const CellSet open = open_cells(level.spec());
    const Boosters& boosters = level.spec().boosters;
    if (level.uses(trait::special) || boosters[Booster::hammer] != 0) return open;

    const CellSet row_middles = open & open.left() & open.right();
    const CellSet column_middles = open & open.up() & open.down();
    const CellSet in_runs = row_middles | row_middles.left() | row_middles.right() | column_middles |
                            column_middles.up() | column_middles.down();
    return in_runs | (in_runs.beside() & Board(level, level.spec().board).with_trait(trait::layered));
}

CellSet cells_joined_to(const LevelSpec& spec, CellSet cells) {
    const CellSet open = open_cells(spec);
    for (CellSet before; cells != before;) {
        before = cells;
        cells |= cells.beside() & open;
    }
    return cells;
}

CellSet cells_that_lead_out(const LevelSpec& spec, bool swaps) {
    const CellSet open = open_cells(spec);
    CellSet leading;
    for (const Position at : open) {
        if (is_exit(spec.board[at].floor)) leading.add(at);
    }
    for (CellSet before; leading != before;) {
        before = leading;
        if (swaps) leading |= leading.beside() & open;
        if (spec.gravity == Gravity::slide) leading |= (leading.up().left() | leading.up().right()) & open;
        for (const Position at : open - leading) {
            const auto below = next_below(spec, open, at);
            if (below && leading.has(*below)) leading.add(at);
        }
    }
    return leading;
}

CellSet entrances(const LevelSpec& spec) {
    const CellSet open = open_cells(spec);
    CellSet found;
    for (int x = 0; x < spec.board.width(); ++x) {
        if (const auto first = next_below(spec, open, {x, -1})) found.add(*first);
    }
    return found;
}

}  // namespace match3
