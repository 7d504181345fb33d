#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "match3/wire/limits.hpp"
#include "wire/messages.hpp"

namespace match3::client {

// Several times the largest update that the rules can make.
inline constexpr std::size_t max_frame_bytes = 1024 * 1024;
// A cell has one byte to name its profile.
inline constexpr std::size_t max_profiles = 255;
using wire::max_targets;

/// Nothing if the frame is malformed, over a limit, or a snapshot that contradicts itself.
/// An update names cells by index, which `board_width` turns into positions.
[[nodiscard]] std::optional<ServerMessage> decode(std::string_view frame, int board_width);

}  // namespace match3::client
