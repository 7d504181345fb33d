#pragma once

#include <boost/json/object.hpp>
#include <string>
#include <string_view>

namespace match3::tools {

/// A map or a tileset in Tiled's XML, in the shape that Tiled's JSON has, so that one reader serves both. Attributes
/// stay text. Throws `FileProblem`.
[[nodiscard]] boost::json::object read_tmx(std::string_view text, const std::string& path);

}  // namespace match3::tools
