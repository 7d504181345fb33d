#pragma once

#include <string>

#include "tests/reference/levels.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

// Each of these plays a cramped random level, to prove the check of levels wrong. It returns the check's words and
// the board if it has, or else an empty string.

/// Asks for as much of one target as play has cleared, where the check says that there is a limit to it.
[[nodiscard]] std::string wrongly_refused_goal(std::uint32_t rules, Dice& dice, Seen& seen);

/// Plays on where the check says, at the start or during a game, that the goal is out of reach.
[[nodiscard]] std::string wrongly_given_up_game(Dice& dice, Seen& seen);

/// Watches the cells of which the check says that they never fill, or get no new pieces.
[[nodiscard]] std::string wrongly_dry_cell(Dice& dice, Seen& seen);

}  // namespace match3::reference
