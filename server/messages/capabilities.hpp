#pragma once

// What a client must be able to show for a level or a game.

#include <cstdint>
#include <optional>
#include <vector>

#include "match3/replay/record.hpp"
#include "match3/v1/play.pb.h"

namespace match3::server {

/// Those from CAPABILITY_RULES_2 on. A level of rules version 1 needs none.
[[nodiscard]] std::vector<v1::Capability> later_needs(const LevelSpec& spec);

/// Nothing if a client with these capabilities can show the game, on this level.
[[nodiscard]] std::optional<v1::Error> check_capabilities(const Level& level, std::uint32_t capabilities,
                                                          const Opening& opening);

}  // namespace match3::server
