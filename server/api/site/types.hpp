#pragma once

#include <string_view>

namespace match3::server {

/// By the ending of a file's name, in any letter case.
[[nodiscard]] std::string_view content_type_of(std::string_view name);

}  // namespace match3::server
