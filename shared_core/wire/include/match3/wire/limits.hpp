// The most that a reader takes.
#pragma once

#include <cstddef>

#include "match3/model/terrain.hpp"

namespace match3::wire {

// The rules stop at 64; this leaves later ones room.
inline constexpr std::size_t max_waves = 256;
// The rules stop at 6.
inline constexpr std::size_t max_targets = 32;
// In one wave: every cell may fire several areas, and every block may twice slide in each row and pass each portal.
inline constexpr std::size_t max_shots = std::size_t{32} * max_cells;
inline constexpr std::size_t max_slides = std::size_t{2} * (max_board_side + max_portals) * max_cells;
// Every cell may get a piece, and every generator may send one to the goal.
inline constexpr std::size_t max_emitted = std::size_t{2} * max_cells;

}  // namespace match3::wire
