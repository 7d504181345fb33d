#pragma once

#include "match3/replay/record.hpp"

namespace match3 {

/// What is wrong, if this build lacks the rules that the game follows.
[[nodiscard]] std::optional<std::string> unknown_rules(const Opening& opening);

}  // namespace match3
