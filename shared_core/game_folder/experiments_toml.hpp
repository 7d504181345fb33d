#pragma once

#include <functional>

#include "match3/game_folder/experiments.hpp"
#include "section.hpp"

namespace match3 {

/// Gives the id of the level that a value names, or throws.
using LevelReader = std::function<std::string(const toml::node&)>;

/// Reads [experiments], after all of the game's other tables. Null if it has none.
[[nodiscard]] std::shared_ptr<const Experiments> read_experiments(Section& top, const GameFiles& files,
                                                                  const GameFolder& game, const LevelReader& as_level);

/// Once the game has its levels.
void check_arms_differ(const GameFolder& game, Findings& findings);

}  // namespace match3
