#pragma once

// Reading TOML that a person wrote. Everything here throws a `FileProblem` that names the file, the line and the cause.

#include <toml++/toml.h>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "match3/toml_file/file_problem.hpp"

namespace match3::toml_file {

inline constexpr std::size_t max_bytes = 256 * 1024;

[[nodiscard]] toml::table parse(std::string_view text, const std::string& file);

[[noreturn]] void fail(const toml::source_region& where, const std::string& message);

void allow_keys(const toml::table& table, std::span<const std::string_view> known);
inline void allow_keys(const toml::table& table, std::initializer_list<std::string_view> known) {
    allow_keys(table, std::span(known.begin(), known.size()));
}

// Each of these takes the name to call the value by in a message.

[[nodiscard]] const toml::table& as_table(const toml::node& node, std::string_view name);
[[nodiscard]] const toml::array& as_list(const toml::node& node, std::string_view name);
[[nodiscard]] const std::string& as_text(const toml::node& node, std::string_view name);
[[nodiscard]] bool as_flag(const toml::node& node, std::string_view name);
[[nodiscard]] std::int64_t as_integer(const toml::node& node, std::string_view name, std::int64_t least,
                                      std::int64_t most);
/// From 0 to 1.
[[nodiscard]] float as_fraction(const toml::node& node, std::string_view name);
/// The text's place among the words, in either letter case.
[[nodiscard]] int as_choice(const toml::node& node, std::string_view name,
                            std::initializer_list<std::string_view> words);

[[nodiscard]] std::string upper_case(std::string_view text);

}  // namespace match3::toml_file
