#include "match3/level_file/level_file.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>

#include "board_text.hpp"
#include "goal_checks.hpp"
#include "goal_text.hpp"
#include "look_text.hpp"
#include "spawn_text.hpp"
#include "terrain.hpp"

namespace match3 {
namespace {

using namespace toml_file;

std::vector<Behavior> read_specials(const toml::node& node) {
    std::vector<Behavior> listed;
    for (const auto& special : as_list(node, "specials")) {
        listed.push_back(static_cast<Behavior>(1 + as_choice(special, "special", {"line", "blast", "bomb", "flyer"})));
    }
    std::sort(listed.begin(), listed.end());
    listed.erase(std::unique(listed.begin(), listed.end()), listed.end());
    return listed;
}

/// Where a level has ingredients and draws no exit, each column's lowest open cell is one.
void add_default_exits(LevelSpec& spec) {
    const auto is_ingredient = [](const Profile& profile) { return profile.behavior == Behavior::ingredient; };
    if (std::none_of(spec.profiles.begin(), spec.profiles.end(), is_ingredient)) return;
    for (int i = 0; i < spec.board.size(); ++i) {
        if (is_exit(spec.board[i].floor)) return;
    }
    std::array<Cell*, max_board_side> lowest{};
    for (const Position at : open_cells(spec)) lowest[at.x] = &spec.board[at];
    for (Cell* cell : lowest) {
        if (cell != nullptr) cell->floor = floor_with(jelly_on(cell->floor), true);
    }
}

std::uint32_t read_rules_version(const toml::table& document) {
    const toml::node* node = document.get("rules_version");
    if (node == nullptr) return first_rules_version;
    const auto version = as_integer(*node, "rules_version", first_rules_version, std::numeric_limits<int>::max());
    if (version > rules_version) {
        fail(node->source(), "the level needs rules version " + std::to_string(version) +
                                 ", and the newest that this release has is " + std::to_string(rules_version));
    }
    return static_cast<std::uint32_t>(version);
}

/// Reads the keys that the rules depend on, and remembers where each part stood.
class LevelReader {
public:
    LevelReader(const toml::table& document, std::uint32_t rules, Problems& problems)
        : document_(document), problems_(problems), blocks_(document.get("blocks"), problems) {
        spec_.rules = rules;
        DrawnBoard board = read_board(document, blocks_, problems);
        spec_.board = board.grid;
        row_lines_ = std::move(board.lines);
        read_limits();
        read_supply();
        target_lines_ = read_goal(document, blocks_, spec_, problems);
    }

    /// Null if it cannot be played or won. The file must have had no mistake of form.
    std::shared_ptr<const Level> make(const std::string& path) {
        blocks_.resolve(spec_);
        add_default_exits(spec_);
        const auto level = Level::make(std::move(spec_));
        const std::vector<LevelProblem> found = level ? check_goal(**level) : level.error();
        for (const LevelProblem& problem : found) problems_.add(FileProblem(path, line_of(problem), problem.message));
        return found.empty() ? *level : nullptr;
    }

private:
    void read_limits() {
        problems_.read_number(document_, "moves", 1, max_moves_per_game, spec_.moves);
        problems_.read_number(document_, "seconds", 1, max_level_seconds, spec_.seconds);
        problems_.read_key(document_, "boosters", [&](auto& node) {
            const toml::table& table = as_table(node, "boosters");
            problems_.allow_keys(table, {"hammer", "free_swap", "shuffle", "extra_moves", "starting_specials"});
            for (const Booster booster : all_boosters) {
                problems_.read_number(table, name(booster), 0, max_boosters, spec_.boosters[booster]);
            }
        });
    }

    /// The keys that say which pieces come, and how.
    void read_supply() {
        problems_.read_number(document_, "colors", min_colors, max_colors, spec_.colors);
        spec_.specials = {Behavior::line, Behavior::blast, Behavior::bomb, Behavior::flyer};
        problems_.read_key(document_, "specials", [&](auto& node) { spec_.specials = read_specials(node); });
        problems_.read_key(document_, "gravity", [&](auto& node) {
            spec_.gravity = static_cast<Gravity>(as_choice(node, "gravity", {"straight", "slide"}));
        });
        problems_.read_key(document_, "spawn",
                           [&](auto& node) { spawn_lines_ = read_spawns(node, blocks_, spec_, problems_); });
        problems_.read_key(document_, "refill", [&](auto& node) {
            for (const auto& column : as_list(node, "refill")) {
                problems_.attempt([&] { spec_.refills.push_back(read_pieces(column, blocks_, problems_)); });
            }
        });
    }

    [[nodiscard]] int line_of(const LevelProblem& problem) const {
        const auto line = [](const toml::node* node) {
            return node != nullptr ? static_cast<int>(node->source().begin.line) : 1;
        };
        const auto among = [&](const std::vector<int>& lines, std::string_view key) {
            return problem.index >= 0 && !lines.empty() ? lines[problem.index] : line(document_.get(key));
        };
        switch (problem.part) {
            case LevelProblem::Part::level: break;
            case LevelProblem::Part::board: return among(row_lines_, "board");
            case LevelProblem::Part::spawn: return among(spawn_lines_, "spawn");
            case LevelProblem::Part::goal: return among(target_lines_, "goal");
            case LevelProblem::Part::profile: return line(blocks_.definition(problem.index));
            case LevelProblem::Part::refill:
                return line(problem.index >= 0 ? document_["refill"][problem.index].node() : document_.get("refill"));
        }
        return 1;
    }

    const toml::table& document_;
    Problems& problems_;
    Blocks blocks_;
    LevelSpec spec_;
    std::vector<int> row_lines_;
    std::vector<int> spawn_lines_;
    std::vector<int> target_lines_;
};

LevelFile read_level(std::string_view text, const std::string& path, Problems& problems) {
    LevelFile file{.id = std::filesystem::path(path).stem().string()};
    toml::table document;
    if (!problems.attempt([&] { document = parse(text, path); })) return file;
    // Under another version, any other key may mean something else.
    std::uint32_t rules = 0;
    if (!problems.attempt([&] { rules = read_rules_version(document); })) return file;
    problems.allow_keys(document,
                        {"name",   "tip",        "colors",   "specials", "moves", "seconds", "goal",
                         "stars",  "move_bonus", "boosters", "board",    "width", "height",  "gravity",
                         "refill", "spawn",      "blocks",   "theme",    "tile",  "touch",   "rules_version"});
    LevelReader reader(document, rules, problems);
    if (problems.empty()) file.level = reader.make(path);
    file.look = read_look(document, file.id, problems);
    return file;
}

}  // namespace

LevelFile parse_level(std::string_view text, const std::string& path) {
    Problems problems;
    LevelFile file = read_level(text, path, problems);
    if (!problems.empty()) throw FileProblem(problems.first());
    return file;
}

std::vector<FileProblem> check_level(std::string_view text, const std::string& path) {
    Problems problems;
    read_level(text, path, problems);
    return problems.by_line();
}

}  // namespace match3
