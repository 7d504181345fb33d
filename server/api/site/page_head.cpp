#include "server/api/site/page_head.hpp"

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "match3/game_folder/economy.hpp"
#include "server/messages/game_description.hpp"
#include "server/messages/json.hpp"

namespace match3::server {
namespace {

namespace json = boost::json;

constexpr std::string_view marker = R"(<meta name="match3-game" />)";
// A theme of 0.1 may hold its pictures, which the page is not to wait for.
constexpr std::size_t max_inlined_theme_bytes = 16 * 1024;

std::string escaped(std::string_view text) {
    std::string html;
    for (const char c : text) {
        const bool special = std::string_view(R"(&<>"')").find(c) != std::string_view::npos;
        html += special ? "&#" + std::to_string(c) + ";" : std::string(1, c);
    }
    return html;
}

std::string address_of(const Icon& icon) {
    return boost::urls::encode(icon.path, boost::urls::unreserved_chars + '/');
}

std::string meta(std::string_view name, std::string_view content) {
    return content.empty() ? "" : "<meta name=\"" + std::string(name) + "\" content=\"" + escaped(content) + "\">";
}

std::string link(std::string_view relation, std::string_view address) {
    return "<link rel=\"" + std::string(relation) + "\" href=\"" + escaped(address) + "\">";
}

/// The first for the first of these purposes that the game has one for.
const Icon* icon_for(const AppInfo& app, std::initializer_list<Icon::Purpose> purposes) {
    for (const Icon::Purpose purpose : purposes) {
        const auto found = std::ranges::find(app.icons, purpose, &Icon::purpose);
        if (found != app.icons.end()) return &*found;
    }
    return nullptr;
}

/// What the page's script needs before its first paint, which thus costs no round trip.
std::string game_data(const GameFolder& game) {
    json::object data = json::parse(to_json(describe(game))).as_object();
    if (game.economy && !game.economy->campaign_cost.empty()) data["hasCost"] = true;
    if (const auto theme = game.public_files.find("themes/" + game.app.theme + ".json");
        theme != game.public_files.end() && theme->second.size() <= max_inlined_theme_bytes) {
        data["mainTheme"] = json::parse(theme->second);
    }
    if (game.social || !game.competitions.empty() || (game.economy && !game.economy->items.empty()))
        data["hasInbox"] = true;
    // No text of the game's may end the element.
    return R"(<script type="application/json" id="game-data">)" +
           boost::replace_all_copy(serialize(data), "<", "\\u003c") + "</script>";
}

std::string head_for(PageKind kind, const GameFolder& game, const PageAddresses& addresses) {
    using enum Icon::Purpose;
    const AppInfo& about = game.app;
    const std::string top = kind == PageKind::viewer ? "../" : "";
    std::string head = "<title>" + escaped(about.name) + "</title>" + meta("theme-color", about.theme_color);
    // With no icon at all, a browser would ask for the one at the host's root.
    const Icon* icon = icon_for(about, {favicon, app});
    head += link("icon", icon != nullptr ? top + address_of(*icon) : "data:,");
    if (kind == PageKind::game) {
        if (const Icon* touch = icon_for(about, {apple})) head += link("apple-touch-icon", address_of(*touch));
        head += link("manifest", "manifest.webmanifest") + meta("description", about.description);
    }
    return head + meta("match3-server", addresses.server) + meta("match3-links", addresses.links) + game_data(game);
}

void set_languages(std::string& html, const std::vector<std::string>& tags) {
    constexpr std::string_view attribute = "data-languages=\"";
    const std::size_t found = html.find(attribute);
    if (found == std::string::npos) return;
    const std::size_t start = found + attribute.size();
    html.replace(start, html.find('"', start) - start, escaped(boost::join(tags, " ")));
}

json::object manifest_entry(const Icon& icon) {
    const std::string sizes = icon.width == 0 ? "any" : std::to_string(icon.width) + "x" + std::to_string(icon.height);
    json::object entry{{"src", address_of(icon)}, {"sizes", sizes}, {"type", icon.type}};
    if (icon.purpose == Icon::Purpose::maskable) entry["purpose"] = "maskable";
    return entry;
}

}  // namespace

bool has_marker(std::string_view html) {
    return html.find(marker) != std::string_view::npos;
}

std::string fill_page(std::string_view html, PageKind kind, const GameFolder& game, const PageAddresses& addresses) {
    std::string page(html);
    set_languages(page, game.app.languages);
    boost::replace_all(page, "{{name}}", escaped(game.app.name));
    // Last, so that nothing in the game's own text is taken for a placeholder.
    return page.replace(page.find(marker), marker.size(), head_for(kind, game, addresses));
}

std::string manifest_for(const AppInfo& app, const PageAddresses& addresses) {
    // Many hosts of static files have no page for a folder's own address.
    const char* const start = addresses.server.empty() ? "./" : "index.html";
    // It has no id, which would be resolved against the origin, so that two games on one host would be one app.
    json::object manifest{{"name", app.name}, {"short_name", app.short_name}, {"start_url", start},
                          {"scope", "./"},    {"display", "standalone"},      {"categories", json::array{"games"}}};
    if (!app.description.empty()) manifest["description"] = app.description;
    if (!app.theme_color.empty()) manifest["theme_color"] = app.theme_color;
    if (!app.background_color.empty()) manifest["background_color"] = app.background_color;
    json::array icons;
    for (const Icon& icon : app.icons) {
        if (icon.purpose == Icon::Purpose::app || icon.purpose == Icon::Purpose::maskable) {
            icons.push_back(manifest_entry(icon));
        }
    }
    if (const Icon* any = icon_for(app, {Icon::Purpose::favicon}); any != nullptr && icons.empty()) {
        icons.push_back(manifest_entry(*any));
    }
    manifest["icons"] = std::move(icons);
    return serialize(manifest);
}

}  // namespace match3::server
