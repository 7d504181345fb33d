#include "tools/level_settings.hpp"

#include <filesystem>

#include "match3/game_folder/game_folder.hpp"
#include "match3/toml_file/toml_file.hpp"
#include "tools/report.hpp"
#include "tools/surroundings.hpp"

namespace match3::tools {

std::string game_around(const std::string& path) {
    namespace fs = std::filesystem;
    for (fs::path at = fs::absolute(path).lexically_normal(); at.has_relative_path(); at = at.parent_path()) {
        std::error_code ignored;
        if (at.filename() == "levels" && fs::exists(at.parent_path() / "game.toml", ignored))
            return fs::proximate(at.parent_path());
    }
    return "";
}

LevelSettingOptions complete(LevelSettingOptions given, const std::string& level_path) {
    if (given.game.empty()) given.game = game_around(level_path);
    toml::table file;
    if (!given.config.empty()) file = toml_file::parse(read_file(given.config, toml_file::max_bytes), given.config);
    const auto fill = [&](std::string& value, const std::string& key) {
        if (value.empty()) value = variable(("MATCH3_" + toml_file::upper_case(key)).c_str());
        if (value.empty() && file.contains(key)) value = toml_file::as_text(*file.get(key), key);
    };
    fill(given.game, "game");
    fill(given.themes, "themes");
    fill(given.timed_level, "timed_level");
    fill(given.race_level, "race_level");
    fill(given.duel_level, "duel_level");
    return given;
}

LevelSettings level_settings(const LevelSettingOptions& options) {
    const CheckedGame checked = check_game_folder(options.game, {.themes = options.themes});
    for (const auto& [severity, problem] : checked.findings) {
        // The commands report on levels themselves.
        if (severity == Severity::refusal && game_around(problem.file()).empty()) throw FileProblem(problem);
    }
    const GameFolder& game = checked.game;
    LevelSettings settings{game.mode_levels, theme_tiles(game)};
    if (!game.app.theme.empty()) settings.theme = game.app.theme;
    if (!options.timed_level.empty()) settings.mode_levels[Mode::timed] = options.timed_level;
    if (!options.race_level.empty()) settings.mode_levels[Mode::race] = options.race_level;
    if (!options.duel_level.empty()) settings.mode_levels[Mode::duel] = options.duel_level;
    return settings;
}

std::string line_of(const Finding& finding) {
    const FileProblem& problem = finding.problem;
    const std::string label = finding.severity == Severity::warning ? "warning: " : "";
    return printable(FileProblem(problem.file(), problem.line(), label + problem.message()).what());
}

}  // namespace match3::tools
