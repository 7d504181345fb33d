// What the editor's module exports. src/engine.ts says what each function is for.

#include <optional>
#include <sstream>

#include "match3/level_file/move_limit.hpp"
#include "match3/level_file/sheet.hpp"
#include "match3/level_file/symbols.hpp"
#include "match3/replay/record.hpp"
#include "match3/toml_file/toml_file.hpp"
#include "mobile_client/viewer/core/answer.hpp"
#include "shared_core/level_file/use_checks.hpp"
#include "tools/rating/rating.hpp"
#include "tools/seeds.hpp"
#include "trial_game.hpp"

namespace match3::editor {
namespace {

using viewer::Answer;
using viewer::answer;

/// The level that is being played and rated.
struct Opened {
    LevelFile file;
    std::array<std::vector<tools::Trial>, tools::all_bots.size()> trials;
};

Opened opened;
std::optional<TrialGame> trial_game;

const Answer* json(const toml::table& table) {
    std::ostringstream text;
    text << toml::json_formatter(table);
    return answer(text.str());
}

template <class List>
toml::array list_of(const List& items) {
    toml::array list;
    for (const auto& item : items) list.push_back(item);
    return list;
}

std::vector<Finding> findings_in(std::string_view text, const std::string& path, bool in_campaign,
                                 const LevelSettings& settings) {
    std::vector<Finding> refusals;
    for (const FileProblem& problem : check_level(text, path)) refusals.push_back({Severity::refusal, problem});
    if (!refusals.empty()) return refusals;
    LevelFile file = parse_level(text, path);
    file.in_campaign = in_campaign;
    return check_use(file, toml_file::parse(text, path), path, settings);
}

toml::table figures_of(const tools::Results& results, const tools::Rating& rating) {
    const Level& level = *rating.file.level;
    const double games = results.games();
    toml::table losses;
    for (const tools::Loss loss : tools::all_losses) losses.insert(name(loss), results.lost(loss) / games);
    toml::array shortfalls;
    const auto add = [&](const tools::Shortfall& each) {
        shortfalls.push_back(toml::array{each.games / games, each.mean_left()});
    };
    for (std::size_t i = 0; i < level.spec().goal.targets.size(); ++i) add(results.short_of_target(i));
    add(results.short_of_score());
    toml::array by_moves;
    const std::uint32_t most_moves = rating.depends_on_moves() ? tools::most_moves_tried(level) : 0;
    for (std::uint32_t moves = 1; moves <= most_moves; ++moves) by_moves.push_back(results.win_rate_with(moves));
    return toml::table{{"games", results.games()},
                       {"wins", results.win_rate()},
                       {"interval", toml::array{results.interval().low, results.interval().high}},
                       {"losses", std::move(losses)},
                       {"shortfalls", std::move(shortfalls)},
                       {"byMoves", std::move(by_moves)}};
}

}  // namespace

MATCH3_EXPORT const Answer* match3_editor_catalog(const char* file) {
    LevelSpec spec = Symbols(file).catalog();
    spec.board = Grid(min_board_side, min_board_side);
    return answer(encode_level(spec));
}

/// `modes` has a bit each for timed games, races and duels.
MATCH3_EXPORT const Answer* match3_editor_check(const char* file, const char* id, bool in_campaign, unsigned modes) {
    LevelSettings settings;
    for (const Mode mode : {Mode::timed, Mode::race, Mode::duel}) {
        if ((modes & 1) != 0) settings.mode_levels[mode] = id;
        modes >>= 1;
    }
    const std::string path = std::string(id) + ".toml";
    toml::array findings;
    for (const auto& [severity, problem] : findings_in(file, path, in_campaign, settings)) {
        toml::array cells;
        for (const Position at : problem.cells()) cells.push_back(toml::array{at.x, at.y});
        findings.push_back(toml::table{{"warning", severity == Severity::warning},
                                       {"line", problem.line()},
                                       {"message", problem.message()},
                                       {"cells", std::move(cells)}});
    }
    return json(toml::table{{"findings", std::move(findings)}});
}

MATCH3_EXPORT const Answer* match3_editor_paste(const char* cells, const char* file) {
    const Symbols symbols(file);
    try {
        const Sheet sheet = read_sheet(cells, "", [&](std::string_view each) { return !symbols.mistake_in(each); });
        toml::array rows;
        for (const auto& row : sheet.rows) rows.push_back(list_of(row));
        toml::array notes = list_of(sheet.notes);
        for (const auto& [key, value] : sheet.settings) notes.push_back("Left out " + in_quotes(key) + ".");
        return json(toml::table{{"rows", std::move(rows)}, {"notes", std::move(notes)}});
    } catch (const FileProblem& problem) {
        const std::string place = problem.line() != 0 ? "in line " + std::to_string(problem.line()) + ", " : "";
        return json(toml::table{{"problem", place + problem.message()}});
    }
}

MATCH3_EXPORT const Answer* match3_editor_open(const char* file, std::uint32_t moves) {
    try {
        opened = {parse_level(file, "level.toml")};
    } catch (const FileProblem&) {
        return answer({});
    }
    if (moves != 0) opened.file.level = with_move_limit(*opened.file.level, moves);
    return answer(encode_level(opened.file.level->spec()));
}

/// The games are those of `match3 level rate`, in its order.
MATCH3_EXPORT void match3_editor_trial(std::size_t bot) {
    auto& trials = opened.trials.at(bot);
    trials.push_back(tools::play_trial(opened.file.level, tools::all_bots[bot], trials.size() + 1));
}

MATCH3_EXPORT const Answer* match3_editor_report() {
    tools::Rating rating{opened.file};
    for (std::size_t bot = 0; bot < opened.trials.size(); ++bot) {
        if (!opened.trials[bot].empty()) rating.results.emplace_back(tools::all_bots[bot], opened.trials[bot], 1);
    }
    toml::table report;
    for (const tools::Results& results : rating.results)
        report.insert(name(results.bot()), figures_of(results, rating));
    if (const auto stars = rating.stars_for_own_moves()) report.insert("stars", list_of(*stars));
    return json(report);
}

MATCH3_EXPORT const Answer* match3_editor_deal(std::uint32_t seed) {
    return answer(trial_game.emplace(opened.file.level, tools::seed_from(seed)).position());
}

/// A swap or a tap, unless `booster` is one.
MATCH3_EXPORT const Answer* match3_editor_move(int ms, int booster, int from_x, int from_y, int to_x, int to_y) {
    const Swap cells{{from_x, from_y}, {to_x, to_y}};
    const Input::What what = booster != 0 ? Input::What(Boost(static_cast<Booster>(booster), cells)) : cells;
    return answer(trial_game ? trial_game->play(GameTime(ms), what) : "");
}

MATCH3_EXPORT const Answer* match3_editor_pass_time(int ms) {
    return answer(trial_game ? trial_game->pass_time(GameTime(ms)) : "");
}

}  // namespace match3::editor
