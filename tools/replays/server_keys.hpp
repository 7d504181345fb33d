#pragma once

#include <set>
#include <string>

#include "match3/replay/crypto.hpp"

namespace match3::tools {

/// The keys that a server lists at /api/v1/keys, of which there is at least one. Only https, or a server on this
/// machine, will do: on any other way somebody could swap them. Throws `std::runtime_error` with the cause.
[[nodiscard]] std::set<PublicKey> fetch_keys(const std::string& url);

}  // namespace match3::tools
