#pragma once

#include <string_view>

#include "match3/rules/level.hpp"

namespace match3::reference {

/// The first condition for a level that this one breaks, or an empty string if it is accepted.
[[nodiscard]] std::string_view broken_condition(const LevelSpec& level);

}  // namespace match3::reference
