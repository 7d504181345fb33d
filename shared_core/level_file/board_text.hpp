#pragma once

#include <vector>

#include "blocks.hpp"

namespace match3 {

struct DrawnBoard {
    Grid grid;
    /// The line of the file that each row stands on, if the board is drawn.
    std::vector<int> lines;
};

/// From the keys `board`, `width` and `height`.
[[nodiscard]] DrawnBoard read_board(const toml::table& document, const Blocks& blocks, Problems& problems);

/// One column's list in `refill`.
[[nodiscard]] std::vector<Cell> read_pieces(const toml::node& node, const Blocks& blocks, Problems& problems);

/// One token. Throws if it names nothing.
[[nodiscard]] Cell read_cell(std::string_view token, const toml::source_region& where, const Blocks& blocks);

}  // namespace match3
