#pragma once

// A level may come from a stranger's replay, so the resolver relies on nothing that is not checked here.

#include <optional>

#include "match3/rules/level.hpp"

namespace match3 {

using Fault = std::optional<std::string>;

[[nodiscard]] std::string at_most(const char* what, std::uint64_t limit);

[[nodiscard]] Fault token_fault(const std::string& token);
[[nodiscard]] Fault profile_fault(const Profile& profile);
[[nodiscard]] Fault spawn_fault(const LevelSpec& spec, const Spawn& spawn);

/// Whether all that the terrain and the deal's lists name fits the board, and its large blocks are whole. The profiles
/// and cells must be sound.
[[nodiscard]] std::vector<LevelProblem> check_terrain(const LevelSpec& spec);

/// A loop of portals, if the level has one.
[[nodiscard]] std::optional<LevelProblem> check_chutes(const Level& level);

/// What must hold before a level's tables can be built.
[[nodiscard]] std::vector<LevelProblem> check_spec(const LevelSpec& spec);

/// What must hold for every game on the level to start and go on.
[[nodiscard]] std::optional<LevelProblem> check_playable(const Level& level);

}  // namespace match3
