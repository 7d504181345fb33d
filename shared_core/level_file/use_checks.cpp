#include "use_checks.hpp"

#include <algorithm>

#include "match3/rules/board.hpp"
#include "terrain.hpp"

namespace match3 {
namespace {

// A duel's level suits all turns or none.
constexpr Turns any_turns{1, 1, 1, 1};

std::string setting_of(Mode mode) {
    return mode == Mode::timed ? "timed-level" : mode == Mode::race ? "race-level" : "duel-level";
}

/// Something in a level that can end a game before its clock does.
struct EarlyEnd {
    std::string_view key;
    std::string_view when;
};

std::vector<EarlyEnd> early_ends(const Level& level) {
    std::vector<EarlyEnd> ends;
    if (level.spec().moves != 0) ends.push_back({"moves", "when its moves run out"});
    if (level.ends_at_goal()) ends.push_back({"goal", "as soon as its goal is met"});
    if (level.has(Behavior::countdown)) ends.push_back({"", "when a countdown piece reaches zero"});
    return ends;
}

class UseCheck {
public:
    UseCheck(const LevelFile& file, const toml::table& document, const std::string& path)
        : file_(file), level_(*file.level), path_(path), document_(document) {}

    void check_campaign() {
        const LevelSpec& spec = level_.spec();
        if (spec.moves != 0 || spec.seconds != 0 || level_.ends_at_goal()) return;
        add(Severity::refusal, "",
            std::string(document_.empty() ? "the file is empty, so this campaign level" : "this campaign level") +
                " has no end: nobody could win it or unlock the next. Give it a goal, moves or seconds");
    }

    void check_duel() {
        const auto cause = misfit(level_, Mode::duel, {.turns = any_turns}, seats_in(Mode::duel));
        if (!cause) return;
        const std::vector<EarlyEnd> ends = early_ends(level_);
        add(Severity::refusal, level_.spec().seconds != 0 || ends.empty() ? "seconds" : ends.front().key,
            mode_level_refusal(Mode::duel, file_.id, *cause));
    }

    void check_runs_to_its_clock(Mode mode) {
        for (const EarlyEnd& end : early_ends(level_)) {
            add(Severity::mistake, end.key,
                setting_of(mode) + " is " + in_quotes(file_.id) + ", which ends " + std::string(end.when) + ", but " +
                    (mode == Mode::race ? "a race" : "a timed game") + " should run to its clock");
        }
    }

    void check_look(const ThemeTiles& themes) {
        auto theme = themes.find(file_.look.theme);
        if (theme == themes.end()) {
            std::vector<std::string_view> names;
            for (const auto& [name, tiles] : themes) names.emplace_back(name);
            add(Severity::mistake, "theme", unknown("theme", file_.look.theme, names));
            theme = themes.find(Look().theme);
        }
        if (theme == themes.end() || theme->second.contains(file_.look.tile)) return;
        const std::vector<std::string_view> tiles(theme->second.begin(), theme->second.end());
        add(Severity::mistake, "tile", unknown("tile", file_.look.tile, tiles));
    }

    /// A growth comes only from another, and counts whether it was drawn or has spread.
    void check_growth_goals() {
        for (const Target& target : level_.spec().goal.targets) {
            const auto* block = std::get_if<BlockId>(&target.what);
            if (target.all || block == nullptr || level_.profile(*block).behavior != Behavior::growth) continue;
            const std::string& token = level_.profile(*block).token;
            const int drawn = Board(level_, level_.spec().board).counting_for(level_, target).count();
            const std::string asked = "the goal asks for " + std::to_string(target.count) + " " + token;
            if (static_cast<int>(target.count) > drawn) {
                add(Severity::warning, "goal",
                    asked + " and the board has " + std::to_string(drawn) +
                        ", so it gets out of reach if the last is cleared before enough have spread");
            } else if (asks_for_all(token)) {
                add(Severity::warning, "goal",
                    asked + ", not for an empty board: those that spread count too, so it can be met with some left. " +
                        "Write a number if that is meant, or \"all\" for an empty board");
            }
        }
    }

    void check_cells_fill() {
        const Reach reach(level_);
        const auto warn = [&](CellSet cells, const std::string& what) {
            if (cells.empty()) return;
            const std::string them = (cells.count() == 1 ? "the cell at " : "the cells at ") + places(cells);
            add(Severity::warning, "board", them + what, listed(cells));
        };
        warn(reach.open() - reach.filled(), " can never fill, since nothing can fall there");
        warn(reach.filled() - reach.refilled(), " can run empty for good, since no new piece can fall there");
    }

    std::vector<Finding> take_findings() {
        std::stable_sort(findings_.begin(), findings_.end(),
                         [](const Finding& a, const Finding& b) { return a.problem.line() < b.problem.line(); });
        return std::move(findings_);
    }

private:
    [[nodiscard]] bool asks_for_all(const std::string& token) const {
        const toml::table& collect = *document_["goal"]["collect"].as_table();
        return std::any_of(collect.begin(), collect.end(), [&](const auto& entry) {
            return toml_file::upper_case(entry.first.str()) == token && entry.second.is_boolean();
        });
    }

    /// On the key's line, or for the whole file if it has no such key.
    void add(Severity severity, std::string_view key, const std::string& message, std::vector<Position> cells = {}) {
        const toml::node* node = document_.get(key);
        findings_.push_back(
            {severity, FileProblem(path_, node != nullptr ? static_cast<int>(node->source().begin.line) : 0, message,
                                   std::move(cells))});
    }

    const LevelFile& file_;
    const Level& level_;
    const std::string& path_;
    const toml::table& document_;
    std::vector<Finding> findings_;
};

}  // namespace

std::string mode_level_refusal(Mode mode, const std::string& id, const std::string& cause) {
    return setting_of(mode) + " cannot be \"" + id + "\": " + cause;
}

std::vector<Finding> check_use(const LevelFile& file, const toml::table& document, const std::string& path,
                               const LevelSettings& settings) {
    UseCheck check(file, document, path);
    if (file.in_campaign) check.check_campaign();
    for (const auto& [mode, id] : settings.mode_levels) {
        if (id == file.id && mode == Mode::duel) check.check_duel();
        if (id == file.id && mode != Mode::duel) check.check_runs_to_its_clock(mode);
    }
    if (!settings.themes.empty()) check.check_look(settings.themes);
    check.check_growth_goals();
    check.check_cells_fill();
    return check.take_findings();
}

}  // namespace match3
