#pragma once

#include <memory>

#include "match3/rules/level.hpp"

namespace match3 {

/// What a level file pays for each move left, unless it sets `move_bonus`.
inline constexpr std::uint32_t default_move_bonus = 100;

/// The level as it plays once its file says `moves = ...`, from 1 to `max_moves_per_game`.
[[nodiscard]] std::shared_ptr<const Level> with_move_limit(const Level& level, std::uint32_t moves);

}  // namespace match3
