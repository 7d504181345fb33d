#include "match3/rules/board.hpp"

#include "lanes.hpp"

namespace match3 {
namespace {

CellSet with_bits(const Board& board, Board::Bytes Board::Column::*fact, std::uint8_t bits) {
    CellSet found;
    for_each_column(board, [&](int x) { found.add_rows(x, rows_set(load(board.column(x).*fact) & bits)); });
    return found;
}

}  // namespace

Board::Board(const Level& level, const Grid& grid) : width_(grid.width()), height_(grid.height()) {
    for (int x = 0; x < width_; ++x) {
        for (int y = 0; y < height_; ++y) {
            const Cell cell = grid[{x, y}];
            put(level, {x, y}, cell);
            floors_[x][y] = cell.floor;
            covers_[x][y] = cell.cover;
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

}  // namespace match3
