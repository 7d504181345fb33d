#pragma once

// What a game makes of the page's files. The server and `match3 export-web` both get their site from here.

#include <map>
#include <string>
#include <string_view>

#include "match3/game_folder/game_folder.hpp"

namespace match3::server {

inline constexpr std::string_view viewer_folder = "replay/";

/// By name.
using FileViews = std::map<std::string_view, std::string_view>;

/// Each is empty for a page that its server serves.
struct PageAddresses {
    std::string server;
    /// A copy of the page, to which links that players share should lead.
    std::string links;
};

/// The files to put beside the page's, or in their place.
struct GameSite {
    /// The two pages with the game's name in them, the manifest, the messages, and so on.
    GameFiles made;
    /// Pictures, sounds and themes, as they are in the game.
    std::map<std::string_view, const std::string*> borrowed;
};

/// A page with no marker is an operator's own client, which gets only the files that it lacks.
[[nodiscard]] GameSite site_for(const GameFolder& game, const FileViews& page, const PageAddresses& addresses = {});

}  // namespace match3::server
