#pragma once

// An operator's folder of themes, for the server that serves it and for the check of the levels that name them.

#include <map>
#include <string>

#include "match3/level_file/level_check.hpp"

namespace match3::server {

// Both of these throw `FileProblem` for a file that is not a JSON object; the page checks what is inside.

/// The text of each NAME.json, by its name in lower case.
[[nodiscard]] std::map<std::string, std::string> read_themes(const std::string& folder);

/// Those of the web app's own themes, and of the folder's if one is given.
[[nodiscard]] ThemeTiles read_theme_tiles(const std::string& folder);

}  // namespace match3::server
