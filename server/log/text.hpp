#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace match3::server {

/// Without its broken UTF-8, which a file's name may hold and JSON may not.
[[nodiscard]] std::string valid_utf8(std::string_view text);

/// Whether the text is UTF-8 with no control characters.
[[nodiscard]] bool is_plain_text(std::string_view text);

/// The entries of a list that are parted by commas or spaces.
[[nodiscard]] std::vector<std::string> split_list(std::string_view list);

}  // namespace match3::server
