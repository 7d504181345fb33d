#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value.hpp>

#include "match3/rules/level.hpp"

namespace match3::tools {

inline boost::json::array board_json(const Level& level, const Grid& grid) {
    boost::json::array lines;
    for (const std::string& row : rows(level, grid)) lines.emplace_back(row);
    return lines;
}

/// With the marks of walls, portals and all else that never changes, for the first board that is shown of a game.
inline boost::json::array board_with_terrain_json(const Level& level, const Grid& grid) {
    boost::json::array lines;
    for (int y = 0; y < grid.height(); ++y) {
        std::string line;
        for (int x = 0; x < grid.width(); ++x) {
            line += (x == 0 ? "" : " ") + token(level, grid[{x, y}]) + terrain_marks(level, {x, y});
        }
        lines.emplace_back(line);
    }
    return lines;
}

/// Draws what `board_json` gave, with the numbers of its columns and rows.
inline void print_board(const boost::json::value& board) {
    std::vector<std::vector<std::string_view>> cells;
    std::size_t width = 2;
    for (const boost::json::value& line : board.as_array()) {
        auto& row = cells.emplace_back();
        for (std::string_view rest = line.as_string(); !rest.empty();) {
            const std::string_view token = row.emplace_back(rest.substr(0, rest.find(' ')));
            rest.remove_prefix(std::min(token.size() + 1, rest.size()));
            width = std::max(width, token.size());
        }
    }
    for (std::size_t y = 0; y < cells.size(); ++y) {
        std::string heading = "     ";
        std::string line = fmt::format("{:>3}  ", y);
        for (std::size_t x = 0; x < cells[y].size(); ++x) {
            heading += fmt::format("{:<{}} ", x, width);
            line += fmt::format("{:<{}} ", cells[y][x], width);
        }
        if (y == 0) fmt::print("{}\n", heading.substr(0, heading.find_last_not_of(' ') + 1));
        fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

}  // namespace match3::tools
