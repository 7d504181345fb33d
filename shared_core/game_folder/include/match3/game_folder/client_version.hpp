#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace match3 {

/// The numbers of "1.4.0". Those that are left out are 0.
using ClientVersion = std::array<std::uint32_t, 4>;

/// Whatever follows a "-" or a "+", as in "1.4.0-beta", is ignored.
[[nodiscard]] std::optional<ClientVersion> parse_client_version(std::string_view text);

/// Text that is no version counts as "0".
[[nodiscard]] bool is_older(std::string_view version, std::string_view than);

}  // namespace match3
