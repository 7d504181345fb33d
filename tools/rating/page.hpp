#pragma once

#include <span>
#include <string>

#include "tools/rating/rating.hpp"

namespace match3::tools {

/// One HTML page that needs no other file. Several levels get a difficulty curve before their own sections.
[[nodiscard]] std::string rating_page(std::span<const Rating> ratings);

}  // namespace match3::tools
