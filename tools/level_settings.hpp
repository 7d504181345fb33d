#pragma once

// What `level check` and `level play` know of the server that the levels are for.

#include "match3/level_file/level_check.hpp"
#include "tools/level_commands.hpp"

namespace match3::tools {

/// Each setting that no flag gave comes from its variable, else from the `config` file. But for a
/// level in a game's folder, the game is that one.
[[nodiscard]] LevelSettingOptions complete(LevelSettingOptions given, const std::string& level_path);

/// The folder of the game whose levels/ this file or folder is in, or else empty.
[[nodiscard]] std::string game_around(const std::string& path);

/// Of options that are complete. Throws `FileProblem` for a theme or a game.toml that a server would refuse.
[[nodiscard]] LevelSettings level_settings(const LevelSettingOptions& options);

/// "FILE:LINE: CAUSE", fit for a terminal, with "warning: " before a cause that fails no check.
[[nodiscard]] std::string line_of(const Finding& finding);

}  // namespace match3::tools
