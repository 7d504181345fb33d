// The most that a reader takes.
#pragma once

#include <cstddef>

#include "match3/model/cell.hpp"

namespace match3::wire {

// The rules stop at 64; this leaves later ones room.
inline constexpr std::size_t max_waves = 256;
// The rules stop at 6.
inline constexpr std::size_t max_targets = 32;
// In one wave: every cell may fire several areas, and every block may slide in each row.
inline constexpr std::size_t max_shots = std::size_t{32} * max_cells;
inline constexpr std::size_t max_slides = std::size_t{max_board_side} * max_cells;

}  // namespace match3::wire
