#pragma once

// A game's name, icons and colors, in the page's HTML and in its manifest.

#include "server/api/site/game_site.hpp"

namespace match3::server {

enum class PageKind : std::uint8_t { game, viewer };

/// Whether the HTML has <meta name="match3-game" />, which stands for all that the game puts in its head.
[[nodiscard]] bool has_marker(std::string_view html);

/// Replaces the marker, each {{name}}, and the list in data-languages.
[[nodiscard]] std::string fill_page(std::string_view html, PageKind kind, const GameFolder& game,
                                    const PageAddresses& addresses);

[[nodiscard]] std::string manifest_for(const AppInfo& app, const PageAddresses& addresses);

}  // namespace match3::server
