#pragma once

#include "tools/import/drawing.hpp"

namespace match3::tools {

/// Whether the text begins as XML or JSON does.
[[nodiscard]] bool is_tiled(std::string_view text);

/// A map in either of Tiled's formats, as `read_drawing` reads it.
[[nodiscard]] Drawing read_tiled(std::string_view text, const std::string& path, const std::string& property);

}  // namespace match3::tools
