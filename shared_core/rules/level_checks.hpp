#pragma once

// A level may come from a stranger's replay, so the resolver relies on nothing that is not checked here.

#include <optional>

#include "match3/rules/level.hpp"

namespace match3 {

using Fault = std::optional<std::string>;

[[nodiscard]] std::string at_most(const char* what, std::uint64_t limit);

[[nodiscard]] Fault profile_fault(const Profile& profile);

/// What must hold before a level's tables can be built.
[[nodiscard]] std::vector<LevelProblem> check_spec(const LevelSpec& spec);

/// What must hold for every game on the level to start and go on.
[[nodiscard]] std::optional<LevelProblem> check_playable(const Level& level);

}  // namespace match3
