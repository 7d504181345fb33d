#pragma once

#include "economy_toml.hpp"
#include "match3/game_folder/social.hpp"

namespace match3 {

/// Reads [friends] and [challenges]. Null if there is neither.
[[nodiscard]] std::shared_ptr<const SocialRules> read_social(Section& top, Economy& economy);

}  // namespace match3
