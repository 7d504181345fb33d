#pragma once

#include "match3/rules/profile.hpp"
#include "problems.hpp"

namespace match3 {

/// One entry of [blocks], but for a generator's piece, which may be defined after it. Only a built-in one may be plain.
[[nodiscard]] Profile read_profile(std::string_view name, const toml::node& definition, bool built_in,
                                   Problems& problems);

/// The value that names a generator's piece, or null.
[[nodiscard]] const toml::node* piece_of_generator(const toml::node& definition);

[[nodiscard]] Color read_color(const toml::node& node);

}  // namespace match3
