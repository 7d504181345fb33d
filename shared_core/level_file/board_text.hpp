#pragma once

#include <vector>

#include "blocks.hpp"

namespace match3 {

struct DrawnBoard {
    Grid grid;
    /// The line of the file that each row stands on.
    std::vector<int> lines;
};

[[nodiscard]] DrawnBoard read_board(const toml::node& node, const Blocks& blocks);

/// One column's list in `refill`.
[[nodiscard]] std::vector<Cell> read_pieces(const toml::node& node, const Blocks& blocks);

}  // namespace match3
