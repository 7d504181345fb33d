#include "tests/reference/targets.hpp"

#include <algorithm>

namespace match3::reference {
namespace {

bool floor_serves(const Field& field, Position at, std::uint8_t kinds) {
    if (field.wears(at) && has_kind(kinds, kind_of(field.grid[at].floor))) return true;
    if (!(field.is_bare(at) || field.wears(at)) || field.is_permanent(at)) return false;
    int kind = 0;
    for (const FloorKind& floor : field.level->terrain.floors) {
        if (has_kind(kinds, ++kind) && floor.spread == Spread::with_matches) return true;
    }
    return false;
}

}  // namespace

Cells cells_over(Treasure treasure) {
    Cells cells;
    for (int y = treasure.top_left.y; y <= treasure.bottom_right.y; ++y) {
        for (int x = treasure.top_left.x; x <= treasure.bottom_right.x; ++x) cells.push_back({x, y});
    }
    return cells;
}

bool is_buried(const Field& field, Treasure treasure) {
    return std::ranges::any_of(cells_over(treasure), [&](Position at) { return field.spread(at) == Spread::never; });
}

int buried_treasures(const Field& field) {
    return static_cast<int>(
        std::ranges::count_if(field.level->terrain.treasures, [&](Treasure each) { return is_buried(field, each); }));
}

bool marks_serve(const Field& field, Position at, const Target& target) {
    if (const auto* floors = std::get_if<Target::Floors>(&target.what)) return floor_serves(field, at, floors->kinds);
    if (const auto* covers = std::get_if<Target::Covers>(&target.what)) {
        return field.is_locked(at) && has_kind(covers->kinds, kind_of(field.grid[at].cover));
    }
    if (std::holds_alternative<Target::Jelly>(target.what)) return field.has_floor(at, 0);
    const auto lies_here = [&](Treasure treasure) { return holds(cells_over(treasure), at); };
    return std::holds_alternative<Target::Treasures>(target.what) && field.spread(at) == Spread::never &&
           std::ranges::any_of(field.level->terrain.treasures, lies_here);
}

int left_on_board(const Field& field, const Target& target) {
    if (std::holds_alternative<Target::Treasures>(target.what)) return buried_treasures(field);
    int left = 0;
    for (const Position at : field.reading_order()) {
        if (counts_for(*field.level, field.grid[at].block, target) && field.footprint(at)[0] == at) ++left;
        if (!marks_serve(field, at, target)) continue;
        left += std::holds_alternative<Target::Jelly>(target.what) ? layers_of(field.grid[at].floor) : 1;
    }
    return left;
}

}  // namespace match3::reference
