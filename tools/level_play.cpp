#include <fmt/core.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <filesystem>

#include "match3/level_file/level_file.hpp"
#include "tools/commands.hpp"
#include "tools/own_server.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

using namespace std::chrono_literals;

// Reading the file by its name, unlike watching its inode, also sees a save by rename, or on a shared drive.
constexpr auto between_looks = 100ms;
constexpr std::size_t max_id_length = 64;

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
    std::string id = std::filesystem::path(path).stem().string().substr(0, max_id_length);
    std::replace_if(
        id.begin(), id.end(), [](unsigned char c) { return c >= 0x80 || (std::isalnum(c) == 0 && c != '_'); }, '-');
    return id;
}

/// Returns whether there are none.
bool print_mistakes(const std::string& path, const Reading& reading) {
    if (!reading.unreadable.empty()) fmt::print(stderr, "{}\n", printable(reading.unreadable));
    if (!reading.unreadable.empty()) return false;
    const std::vector<FileProblem> problems = check_level(reading.text, path);
    for (const FileProblem& problem : problems) fmt::print(stderr, "{}\n", printable(problem.what()));
    return problems.empty();
}

void watch(const std::string& path, Reading shown, OwnServer& server) {
    for (Reading last = shown; server.keeps_running_for(between_looks);) {
        // An editor may be halfway through saving, so a change counts once two looks agree.
        const Reading before = std::exchange(last, read_now(path));
        if (last != before || last == shown) continue;
        shown = last;
        fmt::print(stderr, "{}\n",
                   print_mistakes(path, shown) ? "Reloaded " + printable(path) : "The last good level stays.");
        // With a mistake too: the server keeps what it has, and the page shows the cause.
        if (shown.unreadable.empty()) server.replace_level(shown.text);
    }
}

}  // namespace

int level_play(const LevelPlayOptions& options, bool json) {
    const Reading first{read_file(options.file, max_level_bytes)};
    if (!print_mistakes(options.file, first)) return 1;

    std::vector<std::string> flags{"--listen", options.listen};
    if (!options.themes.empty()) flags.insert(flags.end(), {"--themes", std::filesystem::absolute(options.themes)});
    const std::string id = id_for(options.file);
    OwnServer server(id, first.text, flags);
    const std::string url = server.url() + "?level=" + id + "&watch=1";
    fmt::print("{}\n", json ? boost::json::serialize(boost::json::object{{"url", url}})
                            : "Play at " + url + "\nEach saved edit starts the level again. Ctrl-C stops.");
    std::fflush(stdout);
    if (!options.no_browser) open_in_browser(url);
    watch(options.file, first, server);
    return 0;
}

}  // namespace match3::tools
