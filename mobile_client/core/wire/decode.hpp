#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "wire/messages.hpp"

namespace match3::client {

// Several times the largest update that the rules can make.
inline constexpr std::size_t max_frame_bytes = 1024 * 1024;
// The rules stop at 64; this leaves later ones room.
inline constexpr std::size_t max_waves = 256;
// A cell has one byte to name its profile.
inline constexpr std::size_t max_profiles = 255;
// The rules stop at 6.
inline constexpr std::size_t max_targets = 32;
// In one wave: every cell may fire several areas, and every block may slide in each row.
inline constexpr std::size_t max_shots = std::size_t{32} * max_cells;
inline constexpr std::size_t max_slides = std::size_t{max_board_side} * max_cells;

/// Nothing if the frame is malformed, over a limit, or a snapshot that contradicts itself.
/// An update names cells by index, which `board_width` turns into positions.
[[nodiscard]] std::optional<ServerMessage> decode(std::string_view frame, int board_width);

}  // namespace match3::client
