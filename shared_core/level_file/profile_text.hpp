#pragma once

#include "match3/rules/profile.hpp"
#include "problems.hpp"

namespace match3 {

/// One entry of [blocks]. Only a built-in one may be plain.
[[nodiscard]] Profile read_profile(std::string_view name, const toml::node& definition, bool built_in,
                                   Problems& problems);

}  // namespace match3
