#pragma once

#include "match3/rules/game.hpp"

namespace match3 {

/// How well a solo game stands, in units of about a tenth of a piece cleared. Only differences mean anything.
[[nodiscard]] std::int64_t prospects(const Game& game);

}  // namespace match3
