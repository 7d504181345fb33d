#pragma once

// The level editor's own files. Players never get them: the admin port and `match3 level edit` serve them.

#include <optional>
#include <string_view>

#include "match3/game_folder/game_folder.hpp"
#include "server/net/http.hpp"

namespace match3::server {

/// The file with this name in editor/, or the page if the name is empty. The page expects the game's themes and
/// pictures one folder up.
[[nodiscard]] std::optional<Response> editor_file(std::string_view name, const GameFolder& game);

}  // namespace match3::server
