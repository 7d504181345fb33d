#pragma once

// Codes that a player reads and types.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace match3::server::player_api {

/// A character for each random byte, as in "7KQ2-M9XD-4HBT". Each has five bits.
[[nodiscard]] std::string make_code(std::span<const std::uint8_t> random);
/// Puts hyphens between the characters of a plain code.
[[nodiscard]] std::string in_groups(std::string_view plain);
/// Without its hyphens, and as the server made it, however it was typed.
[[nodiscard]] std::string plain_code(std::string_view typed);

}  // namespace match3::server::player_api
