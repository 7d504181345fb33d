#include "match3/rules/board.hpp"

#include "cell_walk.hpp"
#include "lanes.hpp"

namespace match3 {
namespace {

CellSet with_bits(const Board& board, Fact fact, std::uint8_t bits) {
    return with_best_lanes(
        [&board, fact, bits]<class Lanes>(const Lanes&) { return with_bits<Lanes>(board, fact, bits); });
}

}  // namespace

std::uint8_t covered_traits(const Level& level, BlockId block, Cover cover) {
    const std::uint8_t own = level.summary(block).traits;
    // Such a block is in no match itself, so nothing but a special could free it otherwise.
    const bool cannot_match =
        level.spec().terrain.hides(kind_of(cover)) || (block != no_block && (own & trait::clearable) == 0);
    return static_cast<std::uint8_t>((own & (trait::notable | trait::layered)) | trait::clearable |
                                     (cannot_match ? trait::layered : 0));
}

CellSet CellsByKind::of(std::uint8_t kinds) const {
    CellSet found;
    for (unsigned rest = kinds; rest != 0; rest &= rest - 1) {
        const int kind = __builtin_ctz(rest);
        CellSet cells = any_;
#pragma GCC unroll 3
        for (std::size_t i = 0; i < bits_.size(); ++i)
            cells = (kind >> i & 1) != 0 ? cells & bits_[i] : cells - bits_[i];
        found |= cells;
    }
    return found;
}

void CellsByKind::add(Position at, int kind) {
    any_.add(at);
    for (std::size_t i = 0; i < bits_.size(); ++i) {
        if ((kind >> i & 1) != 0) bits_[i].add(at);
    }
}

void CellsByKind::remove(Position at) {
    any_.remove(at);
    for (CellSet& cells : bits_) cells.remove(at);
}

Board::Board(const Level& level, const Grid& grid) : width_(grid.width()), height_(grid.height()) {
    for (int x = 0; x < width_; ++x) {
        for (int y = 0; y < height_; ++y) {
            const Position at{x, y};
            const Cell cell = grid[at];
            floors_[x][y] = cell.floor;
            covers_[x][y] = cell.cover;
            put(level, at, cell);
            if (cell.floor == Floor::hole) holes_.add(at);
            if (is_exit(cell.floor)) exits_.add(at);
            if (layers_of(cell.floor) != 0) note_floor(level, at);
            if (cell.cover != Cover::none) covered_.add(at, kind_of(cell.cover));
        }
    }
}

Grid Board::grid() const {
    Grid grid(width_, height_);
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) grid[{x, y}] = cell({x, y});
    }
    return grid;
}

CellSet Board::with_trait(std::uint8_t traits) const {
    return with_bits(*this, &Column::traits, traits);
}

CellSet Board::with_color(std::uint8_t color_bits) const {
    return with_bits(*this, &Column::color_bit, color_bits);
}

CellSet Board::with_block(BlockId block) const {
    return with_best_lanes([this, block]<class Lanes>(const Lanes&) { return holding<Lanes>(*this, block); });
}

CellSet Board::with_behavior(const Level& level, Behavior behavior) const {
    CellSet found;
    if (!level.has(behavior)) return found;
    if (const BlockId only = level.only_with(behavior); only != no_block) return with_block(only);
    // A cover hides that its block is a special, but not that it is notable.
    for (const Position at :
         CellWalk(is_special(behavior) ? with_trait(trait::special) | locks() : with_trait(trait::notable))) {
        if (block(at) != no_block && level.profile(block(at)).behavior == behavior) found.add(at);
    }
    return found;
}

CellSet Board::counting_for(const Level& level, const Target& target) const {
    if (const auto* color = std::get_if<Color>(&target.what)) return with_color(color_bit_of(*color));
    if (const auto* kind = std::get_if<BlockId>(&target.what)) return with_block(*kind);
    if (const auto* behavior = std::get_if<Behavior>(&target.what)) return with_behavior(level, *behavior);
    if (const auto* covers = std::get_if<Target::Covers>(&target.what)) return covered_.of(covers->kinds);
    if (const auto* floors = std::get_if<Target::Floors>(&target.what)) {
        const CellSet to_wear = floored_.of(floors->kinds) & wearing_;
        if ((floors->kinds & level.floors_that_spread(Spread::with_matches)) == 0) return to_wear;
        return to_wear | (level.usable_cells() - (floored_.any() - wearing_));
    }
    if (std::holds_alternative<Target::Jelly>(target.what)) return jelly();
    CellSet over_treasures;
    for (const CellSet& cells : level.treasures()) over_treasures |= cells;
    return over_treasures & floored_.of(level.floors_that_spread(Spread::never));
}

CellSet Board::empty_cells() const {
    return with_block(no_block) - holes_;
}

CellSet Board::proof_against_specials(const Level& level, CellSet cells) const {
    CellSet found;
    if (!level.has_guards()) return found;
    for (const Position at : CellWalk((cells & with_trait(trait::layered)) - locks())) {
        if (level.profile(block(at)).hit_by == HitBy::matches) found.add(at);
    }
    return found;
}

CellSet Board::with_whole_blocks(const Level& level, CellSet cells) const {
    for (const Level::Footprint& large : level.footprints()) {
        if (block(large.top_left) == large.block && cells.meets(large.cells)) cells |= large.cells;
    }
    return cells;
}

CellSet Board::once_each(const Level& level, CellSet cells) const {
    for (const Level::Footprint& large : level.footprints()) {
        if (block(large.top_left) == large.block && cells.meets(large.cells)) {
            cells = cells - large.cells;
            cells.add(large.top_left);
        }
    }
    return cells;
}

void Board::put_under_cover(const Level& level, Position at) {
    const Cover cover = covers_[at.x][at.y];
    columns_[at.x].traits[at.y] = covered_traits(level, block(at), cover);
    if (level.spec().terrain.hides(kind_of(cover))) columns_[at.x].color_bit[at.y] = 0;
}

bool Board::thin_cover(const Level& level, Position at) {
    Cover& cover = covers_[at.x][at.y];
    cover = cover_with(layers_of(cover) - 1, kind_of(cover));
    if (cover != Cover::none) return false;
    covered_.remove(at);
    put(level, at, cell(at));
    return true;
}

bool Board::thin_floor(Position at) {
    Floor& floor = floors_[at.x][at.y];
    floor = floor_with(layers_of(floor) - 1, is_exit(floor), kind_of(floor));
    if (layers_of(floor) != 0) return false;
    floored_.remove(at);
    wearing_.remove(at);
    return true;
}

void Board::lay_floor(const Level& level, Position at, int kind) {
    floors_[at.x][at.y] = floor_with(1, exits_.has(at), kind);
    note_floor(level, at);
}

void Board::note_floor(const Level& level, Position at) {
    const int kind = kind_of(floors_[at.x][at.y]);
    floored_.add(at, kind);
    if (level.spec().terrain.spread_of(kind) != Spread::with_matches) wearing_.add(at);
}

}  // namespace match3
