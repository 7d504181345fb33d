#pragma once

#include "blocks.hpp"

namespace match3 {

/// Reads `spawn` into a level that has its colors. Returns the line of each spawn.
std::vector<int> read_spawns(const toml::node& node, const Blocks& blocks, LevelSpec& spec, Problems& problems);

/// One entry of [spawners]: only what it lists.
[[nodiscard]] std::vector<Spawn> read_spawner(const toml::node& node, const Blocks& blocks, Problems& problems);

}  // namespace match3
