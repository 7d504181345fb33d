// The little cryptography that a session needs, so that it links to no library for it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace match3::sdk {

/// From the system's secure generator.
[[nodiscard]] std::string random_bytes(std::size_t count);

/// Long enough for every request, also one that makes a guest.
[[nodiscard]] std::string new_request_key();

/// Only ever of public bytes, so its timing need not be constant.
[[nodiscard]] std::string sha256_of(std::string_view bytes);

}  // namespace match3::sdk
