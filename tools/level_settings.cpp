#include "tools/level_settings.hpp"

#include "match3/toml_file/toml_file.hpp"
#include "server/api/site/theme_files.hpp"
#include "server/domain/modes.hpp"
#include "tools/report.hpp"
#include "tools/surroundings.hpp"

namespace match3::tools {

LevelSettingOptions complete(LevelSettingOptions given) {
    toml::table file;
    if (!given.config.empty()) file = toml_file::parse(read_file(given.config, toml_file::max_bytes), given.config);
    const auto fill = [&](std::string& value, const std::string& key, const std::string& usual) {
        if (value.empty()) value = variable(("MATCH3_" + toml_file::upper_case(key)).c_str());
        if (value.empty()) value = file.contains(key) ? toml_file::as_text(*file.get(key), key) : usual;
    };
    const server::ModeSettings modes;
    fill(given.themes, "themes", "");
    fill(given.timed_level, "timed_level", modes.timed_level);
    fill(given.race_level, "race_level", modes.race_level);
    fill(given.duel_level, "duel_level", modes.duel_level);
    return given;
}

LevelSettings level_settings(const LevelSettingOptions& options) {
    return {{{Mode::timed, options.timed_level}, {Mode::race, options.race_level}, {Mode::duel, options.duel_level}},
            server::read_theme_tiles(options.themes)};
}

std::string line_of(const Finding& finding) {
    const FileProblem& problem = finding.problem;
    const std::string label = finding.severity == Severity::warning ? "warning: " : "";
    return printable(FileProblem(problem.file(), problem.line(), label + problem.message()).what());
}

}  // namespace match3::tools
