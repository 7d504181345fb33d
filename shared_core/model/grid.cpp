#include "match3/model/grid.hpp"

#include <algorithm>

#include "match3/model/check.hpp"

namespace match3 {

Grid::Grid(int width, int height) : width_(width), height_(height) {
    MATCH3_CHECK(width >= min_board_side && width <= max_board_side);
    MATCH3_CHECK(height >= min_board_side && height <= max_board_side);
}

std::vector<Position> top_left_cells(const Grid& grid, BlockId block, int width, int height) {
    std::vector<Position> corners;
    for (int i = 0; i < grid.size(); ++i) {
        const Position at = grid.position(i);
        const auto takes_it = [&](Position corner) {
            return at.x >= corner.x && at.x - corner.x < width && at.y - corner.y < height;
        };
        if (grid[i].block == block && std::none_of(corners.begin(), corners.end(), takes_it)) corners.push_back(at);
    }
    return corners;
}

std::uint32_t checksum(const Grid& grid) {
    // FNV-1a, a whole cell at a time.
    std::uint32_t hash = 2166136261U;
    for (int i = 0; i < grid.size(); ++i) hash = (hash ^ pack(grid[i])) * 16777619U;
    return hash;
}

}  // namespace match3
