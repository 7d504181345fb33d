#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <span>

#include "match3/model/embedded_file.hpp"
#include "tools/game_commands.hpp"
#include "tools/report.hpp"

namespace match3 {
std::span<const EmbeddedFile> starter_game_files();
}

namespace match3::tools {
namespace {

namespace fs = std::filesystem;

/// A new repository has only hidden files.
bool holds_work(const fs::path& folder) {
    const auto is_visible = [](const fs::path& path) { return !path.filename().string().starts_with('.'); };
    return fs::exists(folder) &&
           (!fs::is_directory(folder) || std::any_of(fs::directory_iterator(folder), {}, is_visible));
}

}  // namespace

int game_new(const GameFolderOptions& options, bool json) {
    const std::string shown = printable(options.folder);
    if (options.folder.empty()) throw std::runtime_error("DIR must not be empty");
    if (holds_work(options.folder))
        throw std::runtime_error(shown + " exists already; name a folder that is new or empty");
    for (const EmbeddedFile& file : starter_game_files()) {
        const fs::path path = fs::path(options.folder) / file.path;
        std::error_code error;
        fs::create_directories(path.parent_path(), error);
        std::ofstream stream(path, std::ios::binary);
        if (!error && !(stream << file.bytes << std::flush)) error.assign(errno, std::generic_category());
        if (error) throw std::system_error(error, "cannot write " + printable(path.string()));
    }
    if (json) {
        fmt::print("{{\"folder\":{},\"files\":{}}}\n", json_string(shown), starter_game_files().size());
    } else {
        fmt::print(
            "Wrote a small game to {0}. Its game.toml explains the rest. To play it:\n  match3-server --game {0}\n",
            shown);
    }
    return 0;
}

}  // namespace match3::tools
