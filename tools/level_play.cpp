#include <fmt/core.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <filesystem>

#include "match3/replay/record.hpp"
#include "tools/level_settings.hpp"
#include "tools/own_server.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

using namespace std::chrono_literals;

// Reading the file by its name, unlike watching its inode, also sees a save by rename, or on a shared drive.
constexpr auto between_looks = 100ms;

/// The file as it was at one look.
struct Reading {
    std::string text;
    /// Why there is no text.
    std::string unreadable;

    friend bool operator==(const Reading&, const Reading&) = default;
};

Reading read_now(const std::string& path) {
    try {
        return {read_file(path, max_level_bytes)};
    } catch (const FileProblem& problem) {
        return {"", problem.what()};
    }
}

/// A file may have any name here, though not in a server's folder of levels.
std::string id_for(const std::string& path) {
    std::string id = std::filesystem::path(path).stem().string().substr(0, max_level_id_length);
    std::replace_if(
        id.begin(), id.end(), [](unsigned char c) { return c >= 0x80 || (std::isalnum(c) == 0 && c != '_'); }, '-');
    return id;
}

/// Returns whether a server takes the level.
bool print_findings(const CheckedLevels& checked) {
    for (const Finding& finding : checked.findings) fmt::print(stderr, "{}\n", line_of(finding));
    return !checked.refusal;
}

bool check_again(const std::string& path, const LevelSettings& settings) {
    try {
        return print_findings(check_level_file(path, settings));
    } catch (const UnreadableFile& problem) {
        fmt::print(stderr, "{}\n", printable(problem.what()));
        return false;
    }
}

void watch(const std::string& path, const LevelSettings& settings, Reading shown, OwnServer& server) {
    for (Reading last = shown; server.keeps_running_for(between_looks);) {
        // An editor may be halfway through saving, so a change counts once two looks agree.
        const Reading before = std::exchange(last, read_now(path));
        if (last != before || last == shown) continue;
        shown = last;
        fmt::print(stderr, "{}\n",
                   check_again(path, settings) ? "Reloaded " + printable(path) : "The last good level stays.");
        // After a refusal too: the server keeps what it has, and the page shows the cause.
        server.reload();
    }
}

/// They make the server ask of this level what the real one will. The modes' other levels are not there.
std::vector<std::string> server_flags(const std::string& id, const LevelSettingOptions& server,
                                      const LevelSettings& settings) {
    const std::string other = !server.game.empty() ? "" : id == "modern" ? "classic" : "modern";
    const auto level = [&](Mode mode) { return settings.mode_levels.at(mode) == id ? id : other; };
    std::vector<std::string> flags;
    for (const Mode mode : {Mode::timed, Mode::race, Mode::duel}) {
        if (!level(mode).empty()) flags.push_back("--" + std::string(name_of_mode(mode)) + "-level=" + level(mode));
    }
    if (!server.game.empty()) flags.insert(flags.end(), {"--game", std::filesystem::absolute(server.game)});
    if (!server.themes.empty()) flags.insert(flags.end(), {"--themes", std::filesystem::absolute(server.themes)});
    return flags;
}

}  // namespace

int level_play(const LevelPlayOptions& options, bool json) {
    const LevelSettingOptions given = complete(options.server, options.file);
    const LevelSettings settings = level_settings(given);
    const Reading first{read_file(options.file, max_level_bytes)};
    CheckedLevels checked = check_level_file(options.file, settings);
    if (const auto problem = check_level_name(options.file)) checked.add(Severity::warning, *problem);
    if (!print_findings(checked)) return 1;

    const std::string id = id_for(options.file);
    std::vector<std::string> flags = server_flags(id, given, settings);
    flags.insert(flags.end(), {"--listen", options.listen});
    const std::filesystem::path place(checked.levels.at(0).in_campaign ? campaign_folder : "");
    OwnServer server(options.file, place / (id + ".toml"), flags);
    const std::string url = server.url() + "?level=" + id + "&watch=1";
    fmt::print("{}\n", json ? boost::json::serialize(boost::json::object{{"url", url}})
                            : "Play at " + url + "\nEach saved edit starts the level again. Ctrl-C stops.");
    std::fflush(stdout);
    if (!options.no_browser) open_in_browser(url);
    watch(options.file, settings, first, server);
    return 0;
}

}  // namespace match3::tools
