#pragma once

// What the check of goals can tell about a game in play.

#include <string>

#include "match3/rules/sight.hpp"

namespace match3 {

/// False only if no play from here on, however long, can meet the targets with the level's own boosters.
[[nodiscard]] bool is_within_reach(const Sight& sight);

/// What a target counts, as a level file names it: such as "R", "X", "jelly" or "ingredients".
[[nodiscard]] std::string label(const Level& level, const Target& target);

}  // namespace match3
