#pragma once

#include <vector>

#include "marks.hpp"

namespace match3 {

/// How the file gives one of the goal's targets.
struct TargetSource {
    int line = 0;
    /// It is `true` for a growth, which from rules version 2 on means all of it.
    bool all_in_later_rules = false;
};

/// Reads `goal`, `stars` and `move_bonus` into a level whose board and limits are known.
[[nodiscard]] std::vector<TargetSource> read_goal(const toml::table& document, const Blocks& blocks, const Marks& marks,
                                                  LevelSpec& spec, Problems& problems);

}  // namespace match3
