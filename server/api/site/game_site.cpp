#include "server/api/site/game_site.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/json/array.hpp>
#include <boost/json/serialize.hpp>

#include "match3/replay/crypto.hpp"
#include "server/api/site/game_messages.hpp"
#include "server/api/site/page_head.hpp"

namespace match3::server {
namespace {

constexpr std::size_t build_id_digits = 16;

std::string_view file_in(const FileViews& files, std::string_view name) {
    const auto found = files.find(name);
    return found != files.end() ? found->second : "";
}

/// The page reloads when its id is no longer the one in build.txt, and the service worker keeps the page that has its
/// own. So the id has to stand for what the game put into the page, too.
void renew_build_id(const FileViews& page, GameFiles& made) {
    const std::string_view built = file_in(page, "build.txt").substr(0, build_id_digits);
    if (built.size() != build_id_digits) return;
    const std::string renewed = to_hex(sha256({made.at("index.html")})).substr(0, build_id_digits);
    for (const char* name : {"index.html", "build.txt", "sw.js"}) {
        if (page.contains(name)) boost::replace_all(made.emplace(name, page.at(name)).first->second, built, renewed);
    }
}

}  // namespace

GameSite site_for(const GameFolder& game, const FileViews& page, const PageAddresses& addresses) {
    GameSite site{messages_for(game, page)};
    for (const auto& [path, bytes] : game.public_files) {
        // The page gets its messages from those that were made, and a level's texts with the level.
        if (!path.starts_with("languages/")) site.borrowed[path] = &bytes;
    }
    site.made["themes.json"] = serialize(boost::json::array(game.app.themes.begin(), game.app.themes.end()));

    if (const std::string_view index = file_in(page, "index.html"); has_marker(index)) {
        site.made["index.html"] = fill_page(index, PageKind::game, game, addresses);
        site.made["manifest.webmanifest"] = manifest_for(game.app, addresses);
        renew_build_id(page, site.made);
    } else {
        const auto is_the_pages = [&](const auto& file) { return page.contains(file.first); };
        std::erase_if(site.borrowed, is_the_pages);
        if (page.contains("themes.json")) site.made.erase("themes.json");
    }
    const std::string viewer = std::string(viewer_folder) + "index.html";
    if (const std::string_view index = file_in(page, viewer); has_marker(index)) {
        site.made[viewer] = fill_page(index, PageKind::viewer, game, addresses);
    }
    return site;
}

}  // namespace match3::server
