#pragma once

// Whether a level that can be played also suits what it is used for: the campaign, a mode, the client's themes.

#include "match3/level_file/level_check.hpp"
#include "match3/toml_file/toml_file.hpp"

namespace match3 {

/// `file` was read from `document`. `path` is named in the findings, which are in the order of their lines.
[[nodiscard]] std::vector<Finding> check_use(const LevelFile& file, const toml::table& document,
                                             const std::string& path, const LevelSettings& settings);

}  // namespace match3
