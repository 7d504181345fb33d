#pragma once

#include <string>

#include "tests/reference/levels.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

/// Gives the core and the reference the same random inputs, legal and not, until the game ends or has had this many
/// moves. Returns the first thing that the core got wrong, with the board and the input, or else an empty string.
[[nodiscard]] std::string first_difference(const LevelSpec& level, std::uint32_t moves, Dice& dice, Seen& seen);

}  // namespace match3::reference
