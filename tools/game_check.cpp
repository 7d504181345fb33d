#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "match3/game_folder/translations.hpp"
#include "tools/game_commands.hpp"
#include "tools/level_settings.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

constexpr std::size_t max_untranslated_shown = 20;

/// The keys that fall back to another language, by language.
boost::json::object list_untranslated(const GameFolder& game, bool json) {
    boost::json::object languages;
    // Languages that lack the same keys share a line.
    std::map<std::vector<std::string>, std::vector<std::string>> tags_by_keys;
    for (const std::string& tag : game.app.languages) {
        std::vector<std::string> keys;
        for (const auto& [key, english] : untranslated(game, tag)) keys.push_back(key);
        if (keys.empty()) continue;
        languages[tag] = boost::json::array(keys.begin(), keys.end());
        tags_by_keys[std::move(keys)].push_back(tag);
    }
    for (const auto& [keys, tags] : tags_by_keys) {
        const auto shown = std::span(keys).first(std::min(keys.size(), max_untranslated_shown));
        const std::size_t more = keys.size() - shown.size();
        const std::string line =
            fmt::format("note: not yet translated into {}: {}{}", fmt::join(tags, ", "), fmt::join(shown, ", "),
                        more == 0 ? "" : fmt::format(" and {} more, which --json lists", more));
        if (!json) fmt::print("{}\n", printable(line));
    }
    return languages;
}

}  // namespace

bool has_mistakes(const CheckedGame& checked) {
    return std::ranges::any_of(checked.findings,
                               [](const Finding& each) { return each.severity != Severity::warning; });
}

int report_game(const CheckedGame& checked, bool json) {
    boost::json::array problems;
    boost::json::array warnings;
    for (const Finding& finding : checked.findings) {
        const FileProblem& problem = finding.problem;
        if (!json) fmt::print("{}\n", line_of(finding));
        (finding.severity == Severity::warning ? warnings : problems)
            .push_back({{"file", printable(problem.file())},
                        {"line", problem.line()},
                        {"message", printable(problem.message())}});
    }
    Report report;
    report.add("levels", "Levels", std::ssize(checked.game.levels));
    report.add("chapters", "Chapters", std::ssize(checked.game.chapters));
    report.add("mistakes", "Mistakes", std::ssize(problems));
    report.add_json("problems", boost::json::serialize(problems));
    report.add_json("warnings", boost::json::serialize(warnings));
    report.add_json("untranslated",
                    checked.refusal ? "{}" : boost::json::serialize(list_untranslated(checked.game, json)));
    report.print(json);
    return problems.empty() ? 0 : 1;
}

int game_check(const GameFolderOptions& options, bool json) {
    if (options.folder.empty()) throw std::runtime_error("DIR must not be empty");
    return report_game(check_game_folder(options.folder), json);
}

}  // namespace match3::tools
