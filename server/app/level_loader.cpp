#include "server/app/level_loader.hpp"

#include "server/log/log.hpp"

namespace match3::server {
namespace {

// One missing theme can be named by thousands of levels, which would crowd all else out of the log.
constexpr std::ptrdiff_t max_logged_findings = 100;

CheckedGame unless_refused(CheckedGame checked) {
    if (checked.refusal) throw FileProblem(*checked.refusal);
    return checked;
}

GameFolder with_log(CheckedGame checked) {
    const std::ptrdiff_t count = std::ssize(checked.findings);
    for (std::ptrdiff_t i = 0; i < std::min(count, max_logged_findings); ++i) {
        log::warn("a file needs attention", {{"cause", checked.findings[i].problem.what()}});
    }
    if (count > max_logged_findings) {
        log::warn("more files need attention; match3 check and match3 level check list all",
                  {{"more", count - max_logged_findings}});
    }
    return std::move(checked.game);
}

}  // namespace

LevelLoader::LevelLoader(const Settings& settings)
    : folder_(settings.game),
      options_{.levels = settings.levels, .themes = settings.themes, .own_client = !settings.web.empty()} {
    for (const ModeSpec& spec : mode_specs()) {
        if (spec.levels != LevelSource::setting) continue;
        const std::string& id = settings.limits.modes.*spec.level_setting;
        if (!id.empty()) options_.mode_levels[spec.mode] = id;
    }
}

CheckedGame LevelLoader::check() const {
    return unless_refused(check_game_folder(folder_, options_));
}

GameFiles LevelLoader::files() const {
    return folder_.empty() ? built_in_game_files() : read_game_files(folder_).files;
}

GameFolder LevelLoader::load() const {
    return with_log(check());
}

GameFolder LevelLoader::load(GameFiles files, const std::string& label) const {
    GameOptions options = options_;
    options.label = label;
    return with_log(unless_refused(check_game(std::move(files), options)));
}

}  // namespace match3::server
