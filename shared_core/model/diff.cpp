#include "match3/model/diff.hpp"

namespace match3 {
namespace {

bool holds_block(const Grid& grid, Position at) {
    return grid.contains(at) && grid[at].block != no_block;
}

/// The floor and the cover stay where they are.
void put_block(Cell& cell, Cell source) {
    cell.block = source.block;
    cell.counter = source.counter;
}

bool place(Grid& grid, const std::vector<Placement>& placements) {
    for (const Placement& placement : placements) {
        if (!grid.contains(placement.at)) return false;
        grid[placement.at] = placement.cell;
    }
    return true;
}

bool move(Grid& grid, const std::vector<Movement>& movements) {
    const Grid before = grid;
    for (const Movement& movement : movements) {
        if (!holds_block(grid, movement.from) || !grid.contains(movement.to)) return false;
        put_block(grid[movement.from], {});
    }
    for (const Movement& movement : movements) put_block(grid[movement.to], before[movement.from]);
    return true;
}

}  // namespace

void Wave::clear() {
    cleared.clear();
    changed.clear();
    made.clear();
    moved.clear();
    entered.clear();
    points = 0;
    shots.clear();
    slides.clear();
    collected.clear();
    sources.clear();
    emitted.clear();
    found.clear();
}

bool apply(Grid& grid, Swap swap) {
    if (!holds_block(grid, swap.from) || !holds_block(grid, swap.to)) return false;
    const Cell first = grid[swap.from];
    put_block(grid[swap.from], grid[swap.to]);
    put_block(grid[swap.to], first);
    return true;
}

bool apply(Grid& grid, const Wave& wave) {
    for (const Position at : wave.cleared) {
        if (!holds_block(grid, at)) return false;
        put_block(grid[at], {});
    }
    return place(grid, wave.changed) && place(grid, wave.made) && move(grid, wave.moved) && place(grid, wave.entered);
}

bool apply(Grid& grid, const Diff& diff) {
    if (diff.swap && !apply(grid, *diff.swap)) return false;
    for (const auto* waves : {&diff.waves, &diff.finale}) {
        for (const Wave& wave : *waves) {
            if (!apply(grid, wave)) return false;
        }
    }
    if (diff.aftermath && !apply(grid, *diff.aftermath)) return false;
    return !diff.shuffle || apply(grid, *diff.shuffle);
}

}  // namespace match3
