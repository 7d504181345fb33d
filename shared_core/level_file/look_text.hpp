#pragma once

#include "match3/level_file/level_file.hpp"
#include "problems.hpp"

namespace match3 {

/// From the keys `name`, `tip`, `theme`, `tile` and `touch`.
[[nodiscard]] Look read_look(const toml::table& document, const std::string& id, Problems& problems);

}  // namespace match3
