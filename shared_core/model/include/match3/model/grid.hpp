#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "match3/model/cell.hpp"

namespace match3 {

/// A board as a player sees it: cells, and no rules.
class Grid {
public:
    Grid() = default;
    /// Empty cells. Both sides must lie between `min_board_side` and `max_board_side`.
    Grid(int width, int height);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] int size() const { return width_ * height_; }
    [[nodiscard]] bool contains(Position at) const { return at.x >= 0 && at.x < width_ && at.y >= 0 && at.y < height_; }

    /// A cell's number in reading order.
    [[nodiscard]] int index(Position at) const { return at.y * width_ + at.x; }
    [[nodiscard]] Position position(int index) const { return {index % width_, index / width_}; }

    Cell& operator[](Position at) { return cells_[index(at)]; }
    const Cell& operator[](Position at) const { return cells_[index(at)]; }
    Cell& operator[](int index) { return cells_[index]; }
    const Cell& operator[](int index) const { return cells_[index]; }

    friend bool operator==(const Grid&, const Grid&) = default;

private:
    int width_ = 0;
    int height_ = 0;
    std::array<Cell, max_cells> cells_{};
};

/// A block with a footprint of several cells stands in each of them. This gives the top left cell of each such block
/// of one profile: in reading order, every cell with that profile which no earlier block has taken.
[[nodiscard]] std::vector<Position> top_left_cells(const Grid& grid, BlockId block, int width, int height);

/// Lets a client notice that its mirror has drifted. It is no defense against forgery.
[[nodiscard]] std::uint32_t checksum(const Grid& grid);

}  // namespace match3
