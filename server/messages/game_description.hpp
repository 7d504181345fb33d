#pragma once

// What a game's folder says, as clients are told it.

#include "match3/game_folder/game_folder.hpp"
#include "match3/v1/api.pb.h"

namespace match3::server {

[[nodiscard]] v1::GameDescription describe(const GameFolder& game);

[[nodiscard]] v1::LevelSummary summarize_level(const std::string& id, const Look& look, const LevelSpec& spec,
                                               const std::string& revision);

}  // namespace match3::server
