#pragma once

#include <string>

#include "tests/reference/levels.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

/// Gives a cramped random level one target. Where the level check says that it cannot be met, plays the level at
/// random. Returns the check's words and the board if a game was won all the same, or else an empty string.
[[nodiscard]] std::string wrongly_refused_goal(Dice& dice, Seen& seen);

}  // namespace match3::reference
