#pragma once

#include <string>

#include "match3/rules/game.hpp"
#include "tests/reference/levels.hpp"

namespace match3::reference {

/// Often none. Otherwise a few boosters, or a wait for a continue, or both. A few make the game one of version 2.
[[nodiscard]] Terms any_terms(const LevelSpec& level, Dice& dice);

/// Mostly a legal swap in good time; otherwise a booster, a continue, or something on the edge of a rule.
[[nodiscard]] Input next_input(const Game& game, Dice& dice);

[[nodiscard]] std::string described(const Input& input);

}  // namespace match3::reference
