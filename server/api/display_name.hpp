#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "match3/model/result.hpp"

namespace match3::server {

// Scripts that write vowels as marks need about two for each letter that is seen.
inline constexpr std::size_t max_name_code_points = 32;

struct NameProblem {
    /// In the order of the schema's NameProblem.
    enum class Kind : std::uint8_t { too_long = 1, bad_character, too_many_marks, invisible };

    Kind kind;
    std::string message;
};

/// The name without the spaces around it. An empty text is no name, and is allowed.
[[nodiscard]] Result<std::string, NameProblem> read_display_name(std::string_view text);

}  // namespace match3::server
