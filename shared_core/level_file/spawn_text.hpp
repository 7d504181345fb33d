#pragma once

#include "blocks.hpp"

namespace match3 {

/// Reads `spawn` into a level that has its colors. Returns the line of each spawn.
std::vector<int> read_spawns(const toml::node& node, const Blocks& blocks, LevelSpec& spec, Problems& problems);

}  // namespace match3
