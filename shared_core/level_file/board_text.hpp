#pragma once

#include <vector>

#include "marks.hpp"

namespace match3 {

/// Reads the keys `board`, `width` and `height` into the level's board and terrain, whose direction must be set.
/// Returns the line of the file that each row stands on, if the board is drawn.
[[nodiscard]] std::vector<int> read_board(const toml::table& document, const Blocks& blocks, const Marks& marks,
                                          LevelSpec& spec, Problems& problems);

/// One token of a board. Its kinds of floor and cover join the terrain. Throws if it is wrong.
[[nodiscard]] DrawnCell read_drawn_cell(std::string_view token, const toml::source_region& where, const Blocks& blocks,
                                        const Marks& marks, Terrain& terrain);

/// One column's list in `refill`.
[[nodiscard]] std::vector<Cell> read_pieces(const toml::node& node, const Blocks& blocks, Problems& problems);

/// One token with no `+` mark. Throws if it names nothing.
[[nodiscard]] Cell read_cell(std::string_view token, const toml::source_region& where, const Blocks& blocks);

}  // namespace match3
