#pragma once

#include "server/api/site/game_site.hpp"

namespace match3::server {

/// The web app and the viewer, as their build left them.
[[nodiscard]] FileViews built_in_page();

}  // namespace match3::server
