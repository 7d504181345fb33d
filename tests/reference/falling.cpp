#include "tests/reference/falling.hpp"

namespace match3::reference {
namespace {

/// Moves the blocks in these cells, which are listed from the lowest up, to the first of them.
void pack_down(Field& field, const Cells& places) {
    std::vector<Cell> blocks;
    for (const Position at : places) {
        if (!field.is_empty(at)) blocks.push_back(field.take(at));
    }
    for (std::size_t i = 0; i < blocks.size(); ++i) field.put(places[i], blocks[i]);
}

/// Under straight gravity the whole column is one section.
void drop(Field& field, int x, Supply& supply) {
    Cells section;
    for (Position at{x, field.grid.height() - 1}; at.y >= 0; --at.y) {
        if (field.is_fixed(at)) {
            if (field.level->gravity == Gravity::straight) continue;
            pack_down(field, section);
            section.clear();
        } else if (field.grid[at].floor != Floor::hole) {
            section.push_back(at);
        }
    }
    pack_down(field, section);
    for (const Position at : section) {
        if (field.is_empty(at)) field.put(at, supply.new_piece(field, x));
    }
}

bool slide(Field& field, int slides_before, Supply& supply, Seen& seen) {
    const auto is_loose = [&](Position at) {
        return field.profile(at) != nullptr && !field.is_fixed(at) && !field.is_leaving(at);
    };
    for (const Position at : field.reading_order()) {
        if (!field.is_empty(at)) continue;
        const Position left{at.x - 1, at.y - 1};
        const Position right{at.x + 1, at.y - 1};
        if (field.is_leaving(left) || field.is_leaving(right)) ++seen["exit holds an ingredient"];
        if (!is_loose(left) && !is_loose(right)) continue;
        ++seen[is_loose(left) && is_loose(right) ? "slide from either side" : "slide from one side"];
        const Position from = is_loose(left) && (slides_before % 2 == 0 || !is_loose(right)) ? left : right;
        field.put(at, field.take(from));
        drop(field, at.x, supply);
        drop(field, from.x, supply);
        return true;
    }
    return false;
}

}  // namespace

void fall_in_columns(Field& field, Supply& supply, Seen& seen) {
    for (int x = 0; x < field.grid.width(); ++x) drop(field, x, supply);
    if (field.level->gravity == Gravity::straight) return;
    int slides = 0;
    while (slide(field, slides, supply, seen)) ++slides;
    if (!field.where([&](Position at) { return field.is_empty(at); }).empty()) ++seen["cell stays empty"];
}

}  // namespace match3::reference
