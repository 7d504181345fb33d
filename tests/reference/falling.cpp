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

}  // namespace

Falling::Falling(const LevelSpec& level, const Seed& seed, Seen& seen) : seen_(seen), still_listed_(level.refills) {
    for (int x = 0; x < level.board.width(); ++x) refills_.emplace_back(seed, 0, x);
    still_listed_.resize(refills_.size());
}

void Falling::fall(Field& field) {
    for (int x = 0; x < field.grid.width(); ++x) drop(field, x);
    if (field.level->gravity == Gravity::straight) return;
    int slides = 0;
    while (slide(field, slides)) ++slides;
    if (!field.where([&](Position at) { return field.is_empty(at); }).empty()) ++seen_["cell stays empty"];
}

/// Under straight gravity the whole column is one section.
void Falling::drop(Field& field, int x) {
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
        if (field.is_empty(at)) field.put(at, new_piece(field, x));
    }
}

bool Falling::slide(Field& field, int slides_before) {
    const auto is_loose = [&](Position at) {
        return field.profile(at) != nullptr && !field.is_fixed(at) && !field.is_leaving(at);
    };
    for (const Position at : field.reading_order()) {
        if (!field.is_empty(at)) continue;
        const Position left{at.x - 1, at.y - 1};
        const Position right{at.x + 1, at.y - 1};
        if (field.is_leaving(left) || field.is_leaving(right)) ++seen_["exit holds an ingredient"];
        if (!is_loose(left) && !is_loose(right)) continue;
        ++seen_[is_loose(left) && is_loose(right) ? "slide from either side" : "slide from one side"];
        const Position from = is_loose(left) && (slides_before % 2 == 0 || !is_loose(right)) ? left : right;
        field.put(at, field.take(from));
        drop(field, at.x);
        drop(field, from.x);
        return true;
    }
    return false;
}

Cell Falling::new_piece(const Field& field, int x) {
    if (std::vector<Cell>& listed = still_listed_[x]; !listed.empty()) {
        ++seen_["listed piece enters"];
        const Cell piece = listed.front();
        listed.erase(listed.begin());
        return piece;
    }
    std::vector<Spawn> spawns = field.level->spawns;
    if (spawns.empty()) return field.plain_piece(static_cast<Color>(1 + refills_[x].below(field.level->colors)));

    const auto is_at_its_limit = [&](const Spawn& spawn) {
        const auto is_one = [&](Position at) { return field.grid[at].block == spawn.piece.block; };
        return spawn.most > 0 && field.where(is_one).size() >= spawn.most;
    };
    if (std::erase_if(spawns, is_at_its_limit) > 0) ++seen_["spawn at its limit"];
    std::uint32_t sum = 0;
    for (const Spawn& spawn : spawns) sum += spawn.weight;
    ++seen_[sum > 256 ? "spawn from two bytes" : "spawn from one byte"];
    const auto drawn = static_cast<std::uint32_t>(refills_[x].below(static_cast<int>(sum)));
    std::size_t place = 0;
    for (sum = spawns[0].weight; sum <= drawn;) sum += spawns[++place].weight;
    return spawns[place].piece;
}

}  // namespace match3::reference
