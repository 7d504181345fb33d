#pragma once

// What `level check` and `level play` know of the server that the levels are for.

#include "match3/level_file/level_check.hpp"
#include "tools/level_commands.hpp"

namespace match3::tools {

/// Each setting that no flag gave comes from its variable, else from the `config` file, else it is the default.
[[nodiscard]] LevelSettingOptions complete(LevelSettingOptions given);

/// Of options that are complete. Throws `FileProblem` for a theme that a server would refuse.
[[nodiscard]] LevelSettings level_settings(const LevelSettingOptions& options);

/// "FILE:LINE: CAUSE", fit for a terminal, with "warning: " before a cause that fails no check.
[[nodiscard]] std::string line_of(const Finding& finding);

}  // namespace match3::tools
