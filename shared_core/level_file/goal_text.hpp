#pragma once

#include "blocks.hpp"

namespace match3 {

/// Reads `goal`, `stars` and `move_bonus` into a level that has its board and limits. Returns the line of each target.
std::vector<int> read_goal(const toml::table& document, const Blocks& blocks, LevelSpec& spec, Problems& problems);

}  // namespace match3
