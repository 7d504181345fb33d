#include "match3/rules/board.hpp"

#include "lanes.hpp"

namespace match3 {
namespace {

CellSet with_bits(const Board& board, Fact fact, std::uint8_t bits) {
    return with_best_lanes(
        [&board, fact, bits]<class Lanes>(const Lanes&) { return with_bits<Lanes>(board, fact, bits); });
}

}  // namespace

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
            if (jelly_on(cell.floor) != 0) jelly_.add(at);
            if (cell.cover == Cover::lock) locks_.add(at);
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
    const std::uint32_t on_board = (1U << height_) - 1;
    const NarrowLanes wanted(block);
    CellSet found;
    for_each_column<NarrowLanes>(
        *this, [&](int x) { found.add_rows(x, on_board & ~rows_set(NarrowLanes(*this, x, &Column::block) ^ wanted)); });
    return found;
}

CellSet Board::with_behavior(const Level& level, Behavior behavior) const {
    CellSet found;
    if (!level.has(behavior)) return found;
    for (const Position at : with_trait(trait::special | trait::notable) | locks_) {
        if (block(at) != no_block && level.profile(block(at)).behavior == behavior) found.add(at);
    }
    return found;
}

CellSet Board::counting_for(const Level& level, const Target& target) const {
    if (const auto* color = std::get_if<Color>(&target.what)) return with_color(color_bit_of(*color));
    if (const auto* kind = std::get_if<BlockId>(&target.what)) return with_block(*kind);
    if (const auto* behavior = std::get_if<Behavior>(&target.what)) return with_behavior(level, *behavior);
    return jelly_;
}

CellSet Board::empty_cells() const {
    return with_block(no_block) - holes_;
}

void Board::unlock(const Level& level, Position at) {
    covers_[at.x][at.y] = Cover::none;
    locks_.remove(at);
    put(level, at, cell(at));
}

void Board::thin_jelly(Position at) {
    Floor& floor = floors_[at.x][at.y];
    floor = floor_with(jelly_on(floor) - 1, is_exit(floor));
    if (jelly_on(floor) == 0) jelly_.remove(at);
}

}  // namespace match3
