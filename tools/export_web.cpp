#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>

#include "server/api/site/built_in_page.hpp"
#include "tools/game_commands.hpp"
#include "tools/output_folder.hpp"
#include "tools/publish_commands.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

namespace fs = std::filesystem;
using boost::urls::url;

/// With a slash at its end, since the page resolves other addresses against it.
url folder_url(const std::string& text, std::string_view flag) {
    using boost::urls::scheme;
    const auto given = boost::urls::parse_absolute_uri(text);
    if (!given || (given->scheme_id() != scheme::https && given->scheme_id() != scheme::http) ||
        given->encoded_host().empty() || given->has_userinfo() || given->has_query()) {
        throw std::runtime_error(fmt::format(
            "{} must be an address such as https://play.example.com or https://example.com/games/frog", flag));
    }
    std::string folder = text.ends_with("/index.html") ? text.substr(0, text.rfind('/')) : text;
    if (!folder.ends_with('/')) folder += '/';
    return url(folder);
}

bool is_earlier_export(const fs::path& folder) {
    constexpr std::size_t max_page_bytes = 1024 * 1024;
    try {
        return read_file(folder / "index.html", max_page_bytes).find(R"(name="match3-server")") != std::string::npos;
    } catch (const FileProblem&) {
        return false;
    }
}

void refuse_to_spoil(const ExportWebOptions& options, const server::Files& files) {
    std::error_code unknown;
    if (fs::exists(fs::path(options.out) / "game.toml", unknown)) {
        throw std::runtime_error(printable(options.out) + " is a game's folder; give it as --game, and another as OUT");
    }
    if (options.force || is_earlier_export(options.out)) return;
    if (const auto others = files_in_the_way(options.out, files); !others.empty()) {
        throw std::runtime_error(fmt::format("nothing was written, since {} already has {}; --force overwrites them",
                                             printable(options.out), first_few(others)));
    }
}

server::Files site_files(const GameFolder& game, const server::PageAddresses& addresses) {
    const server::FileViews page = server::built_in_page();
    server::GameSite site = server::site_for(game, page, addresses);
    server::Files files = std::move(site.made);
    for (const auto& [name, bytes] : site.borrowed) files.emplace(name, *bytes);
    for (const auto& [name, bytes] : page) files.emplace(name, bytes);
    return files;
}

}  // namespace

int export_web(const ExportWebOptions& options, bool json) {
    const url server = folder_url(options.server, "--server");
    const url links = options.link_url.empty() ? url() : folder_url(options.link_url, "--link-url");
    const CheckedGame checked = check_game_folder(options.game);
    if (has_mistakes(checked)) return report_game(checked, json);
    const server::Files files = site_files(checked.game, {std::string(server.buffer()), std::string(links.buffer())});
    refuse_to_spoil(options, files);
    write_files(options.out, files, "index.html");

    if (json) {
        const boost::json::object report{
            {"folder", printable(options.out)}, {"files", files.size()}, {"server", std::string(server.buffer())}};
        fmt::print("{}\n", serialize(report));
        return 0;
    }
    fmt::print("Wrote {} files into {}, for the server at {}\n", files.size(), printable(options.out),
               std::string(server.buffer()));
    fmt::print(
        "Start that server with the origin of the host of these files, as in:\n"
        "  --allowed-origins {}\n"
        "Its log names the origin of a page that it has refused.\n",
        links.empty() ? "https://cdn.example.com" : std::string(links.encoded_origin()));
    if (server.scheme_id() == boost::urls::scheme::http) {
        fmt::print("A page that is loaded over HTTPS can use only a server with an https:// address.\n");
    }
    return 0;
}

}  // namespace match3::tools
