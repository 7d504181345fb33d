#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "match3/model/result.hpp"

namespace match3::server::oidc {

inline constexpr std::size_t max_key_set_bytes = 256 * 1024;

/// One of a provider's public keys.
struct Key {
    std::string id;
    /// The key decides these, and never a token.
    std::vector<std::string> algorithms;
    std::string pem;
};
using KeySet = std::vector<Key>;

/// From a JWKS. It passes over keys of other kinds and for other uses. The error goes on from "a file that".
[[nodiscard]] Result<KeySet, std::string> read_key_set(std::string_view json);

}  // namespace match3::server::oidc
