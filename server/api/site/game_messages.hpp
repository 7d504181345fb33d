#pragma once

#include "server/api/site/game_site.hpp"

namespace match3::server {

/// languages/TAG.PART.json, for each language on offer and each part that the page has in English. A message comes from
/// the nearest language that has it, and in each from the game before the page. A file that would say the same as the
/// page's own is left out.
[[nodiscard]] GameFiles messages_for(const GameFolder& game, const FileViews& page);

}  // namespace match3::server
