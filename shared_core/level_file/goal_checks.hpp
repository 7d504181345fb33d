#pragma once

#include <vector>

#include "match3/rules/level.hpp"

namespace match3 {

/// The reasons why no play at all can meet the level's targets. One that is merely out of reach in the moves given
/// is for rating to find.
[[nodiscard]] std::vector<LevelProblem> check_goal(const Level& level);

}  // namespace match3
