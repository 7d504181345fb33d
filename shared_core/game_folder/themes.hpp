#pragma once

#include "findings.hpp"

namespace match3 {

/// The page's own theme, which lies under all others.
inline constexpr std::string_view base_theme = "dusk";

/// Checks the themes among `files` and those of `options`, and gives them to the game's public files and its app.
void add_themes(const GameFiles& files, const GameOptions& options, GameFolder& game, Findings& findings);

/// One of the colors of `page` as "#rrggbb": that of the game's main theme if it is written so, else the base's.
[[nodiscard]] std::string page_color(const GameFolder& game, std::string_view key);

/// "#rrggbb" for that or for "#rgb", in either letter case.
[[nodiscard]] std::optional<std::string> hex_color(std::string_view text);

}  // namespace match3
