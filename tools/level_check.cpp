#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <set>

#include "tools/file_walk.hpp"
#include "tools/level_settings.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

namespace fs = std::filesystem;

/// What was found under all the paths, which may overlap.
class Survey {
public:
    Survey(LevelSettings settings, bool for_built_in_game)
        : settings_(std::move(settings)), for_built_in_game_(for_built_in_game) {}

    /// As a server would load it.
    void add_folder(const std::string& folder) {
        const CheckedLevels checked =
            is_campaign_folder(folder) ? check_campaign_folder(folder, settings_)
            : for_built_in_game_       ? check_level_folder(folder, settings_)
                                 : check_levels({}, folder, {.themes = settings_.themes, .theme = settings_.theme});
        for (const std::string& file : checked.files) files_.insert(normal(file));
        for (const Finding& finding : checked.findings) add(finding);
    }

    void add_file(const std::string& file) {
        if (!files_.insert(normal(file)).second) return;
        for (const Finding& finding : check_level_file(file, settings_).findings) add(finding);
        if (const auto problem = check_level_name(file)) add({Severity::refusal, *problem});
    }

    [[nodiscard]] std::size_t files() const { return files_.size(); }
    [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }

private:
    static fs::path normal(const std::string& file) { return fs::absolute(file).lexically_normal(); }

    void add(const Finding& finding) {
        if (said_.insert(finding.problem.what()).second) findings_.push_back(finding);
    }

    LevelSettings settings_;
    bool for_built_in_game_;
    std::set<fs::path> files_;
    std::set<std::string> said_;
    std::vector<Finding> findings_;
};

}  // namespace

int level_check(const LevelCheckOptions& options, bool json) {
    std::set<std::string> files;
    for (FileWalk walk(options.paths, ".toml"); const auto file = walk.next();) files.insert(*file);
    if (files.empty()) throw std::runtime_error("found no .toml file to check");

    const LevelSettingOptions server = complete(options.server, options.paths.front());
    Survey survey(level_settings(server), server.game.empty());
    for (const std::string& path : options.paths) {
        if (fs::exists(fs::path(path) / "game.toml"))
            throw std::runtime_error(printable(path) + " is a whole game, which match3 check is for");
        if (fs::is_directory(path) && game_around(path).empty()) survey.add_folder(path);
    }
    for (const std::string& file : files) survey.add_file(file);

    boost::json::array problems;
    boost::json::array warnings;
    std::set<std::string> invalid;
    for (const Finding& finding : survey.findings()) {
        const FileProblem& problem = finding.problem;
        if (!json) fmt::print("{}\n", line_of(finding));
        boost::json::object entry{
            {"file", printable(problem.file())}, {"line", problem.line()}, {"message", printable(problem.message())}};
        boost::json::array& cells = entry["cells"].emplace_array();
        for (const Position at : problem.cells()) cells.push_back(boost::json::array{at.x, at.y});
        if (finding.severity == Severity::warning) {
            warnings.push_back(std::move(entry));
        } else {
            entry["refused"] = finding.severity == Severity::refusal;
            problems.push_back(std::move(entry));
            invalid.insert(problem.file());
        }
    }
    Report report;
    report.add("levels", "Levels", static_cast<std::int64_t>(survey.files()));
    report.add("invalid", "With a problem", std::ssize(invalid));
    report.add_json("problems", boost::json::serialize(problems));
    report.add_json("warnings", boost::json::serialize(warnings));
    report.print(json);
    return problems.empty() ? 0 : 1;
}

}  // namespace match3::tools
