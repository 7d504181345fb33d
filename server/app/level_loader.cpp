#include "server/app/level_loader.hpp"

#include "server/api/site/theme_files.hpp"
#include "server/log/log.hpp"

namespace match3::server {
namespace {

// One missing theme can be named by thousands of levels, which would crowd all else out of the log.
constexpr std::ptrdiff_t max_logged_findings = 100;

}  // namespace

LevelLoader::LevelLoader(const Settings& settings) : folder_(settings.levels) {
    for (const ModeSpec& spec : mode_specs()) {
        if (spec.levels == LevelSource::setting)
            settings_.mode_levels[spec.mode] = settings.limits.modes.*spec.level_setting;
    }
    if (settings.web.empty()) settings_.themes = read_theme_tiles(settings.themes);
}

CheckedLevels LevelLoader::check() const {
    CheckedLevels checked = check_level_folder(folder_, settings_);
    if (checked.refusal) throw FileProblem(*checked.refusal);
    return checked;
}

std::vector<LevelFile> LevelLoader::load() const {
    CheckedLevels checked = check();
    const std::ptrdiff_t count = std::ssize(checked.findings);
    for (std::ptrdiff_t i = 0; i < std::min(count, max_logged_findings); ++i) {
        log::warn("a level needs attention", {{"cause", checked.findings[i].problem.what()}});
    }
    if (count > max_logged_findings) {
        log::warn("more levels need attention; match3 level check lists all", {{"more", count - max_logged_findings}});
    }
    return std::move(checked.levels);
}

}  // namespace match3::server
