#include "match3/level_file/level_file.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <optional>
#include <utility>

#include "board_text.hpp"
#include "goal_checks.hpp"
#include "goal_text.hpp"
#include "look_text.hpp"
#include "profile_text.hpp"
#include "spawn_text.hpp"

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

/// Where a level has ingredients and draws no exit, each lane's last open cell is one, unless a portal leads on from
/// it.
void add_default_exits(LevelSpec& spec) {
    const auto is_ingredient = [](const Profile& profile) { return profile.behavior == Behavior::ingredient; };
    if (std::none_of(spec.profiles.begin(), spec.profiles.end(), is_ingredient)) return;
    for (int i = 0; i < spec.board.size(); ++i) {
        if (is_exit(spec.board[i].floor)) return;
    }
    const Direction direction = spec.terrain.direction;
    const bool last_wins = direction == Direction::down || direction == Direction::right;
    std::array<std::optional<Position>, max_board_side> ends;
    for (int i = 0; i < spec.board.size(); ++i) {
        const Cell cell = spec.board[i];
        if (cell.floor == Floor::hole || (cell.block != no_block && spec.profiles[cell.block - 1].is_permanent()))
            continue;
        std::optional<Position>& end = ends[lane_of(spec.board.position(i), direction)];
        if (!end || last_wins) end = spec.board.position(i);
    }
    for (const Portal& portal : spec.terrain.portals)
        std::replace(ends.begin(), ends.end(), std::optional(portal.from), std::optional<Position>());
    for (const std::optional<Position>& end : ends) {
        if (!end) continue;
        Floor& floor = spec.board[*end].floor;
        floor = floor_with(layers_of(floor), true, kind_of(floor));
    }
}

/// One or two words, in either order: how blocks fall, and where to.
void read_gravity(const toml::node& node, LevelSpec& spec) {
    constexpr std::array<std::string_view, 6> known{"straight", "slide", "down", "up", "left", "right"};
    constexpr std::size_t first_direction = 2;
    std::array<bool, 2> said{};
    std::string_view text = as_text(node, "gravity");
    do {
        const std::string_view word = text.substr(0, text.find_first_of(" ,-"));
        text.remove_prefix(std::min(text.find_first_not_of(" ,-", word.size()), text.size()));
        const auto is_it = [&](std::string_view each) { return upper_case(each) == upper_case(word); };
        const auto place = static_cast<std::size_t>(std::find_if(known.begin(), known.end(), is_it) - known.begin());
        if (place == known.size()) fail(node.source(), unknown("gravity", word, known));
        if (std::exchange(said[place >= first_direction ? 1 : 0], true)) {
            fail(node.source(), R"(gravity is "straight" or "slide", a direction, or one of each, as in "slide left")");
        }
        if (place < first_direction) spec.gravity = static_cast<Gravity>(place);
        if (place >= first_direction) spec.terrain.direction = static_cast<Direction>(place - first_direction);
    } while (!text.empty());
}

std::vector<Color> read_deal(const toml::node& node) {
    std::vector<Color> colors;
    for (const auto& color : as_list(node, "deal")) colors.push_back(read_color(color));
    std::sort(colors.begin(), colors.end());
    colors.erase(std::unique(colors.begin(), colors.end()), colors.end());
    if (colors.size() < min_deal_colors)
        fail(node.source(), R"(deal lists at least two colors, as in ["R", "G", "B"])");
    return colors;
}

/// 0 if the file names none.
std::uint32_t read_rules_version(const toml::table& document) {
    const toml::node* node = document.get("rules_version");
    if (node == nullptr) return 0;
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
        problems.read_key(document, "gravity", [&](auto& node) { read_gravity(node, spec_); });
        const Marks marks(document, blocks_, problems);
        row_lines_ = read_board(document, blocks_, marks, spec_, problems);
        read_limits();
        read_supply();
        target_sources_ = read_goal(document, blocks_, marks, spec_, problems);
        for (const TargetSource& source : target_sources_) target_lines_.push_back(source.line);
    }

    /// Gives up the level as far as it has been read.
    LevelSpec finish() {
        blocks_.resolve(spec_);
        add_default_exits(spec_);
        if (spec_.rules == 0) spec_.rules = rules_needed(spec_);
        for (std::size_t i = 0; i < target_sources_.size() && spec_.rules >= second_rules_version; ++i) {
            Target& target = spec_.goal.targets[i];
            if (target_sources_[i].all_in_later_rules) target = {.what = target.what, .all = true};
        }
        return std::move(spec_);
    }

    /// Null if it cannot be played or won. The file must have had no mistake of form.
    std::shared_ptr<const Level> make(const std::string& path) {
        const auto level = Level::make(finish());
        const std::vector<LevelProblem> found = level ? check_goal(**level) : level.error();
        for (const LevelProblem& problem : found) {
            problems_.add(FileProblem(path, line_of(problem), problem.message, problem.cells));
        }
        return found.empty() ? *level : nullptr;
    }

private:
    void read_limits() {
        problems_.read_number(document_, "moves", 1, max_moves_per_game, spec_.moves);
        problems_.read_number(document_, "seconds", 1, max_level_seconds, spec_.seconds);
        problems_.read_key(document_, "boosters", [&](auto& node) {
            const toml::table& table = as_table(node, "boosters");
            problems_.allow_keys(
                table, {"hammer", "free_swap", "shuffle", "extra_moves", "starting_specials", "row", "column"});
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
        problems_.read_key(document_, "tap", [&](auto& node) { spec_.tap_specials = as_flag(node, "tap"); });
        problems_.read_key(document_, "finale", [&](auto& node) { spec_.finale = as_flag(node, "finale"); });
        problems_.read_key(document_, "deal", [&](auto& node) { spec_.deal_colors = read_deal(node); });
        problems_.read_key(document_, "exits", [&](auto& node) {
            spec_.terrain.catching_exits = as_choice(node, "exits", {"rest", "catch"}) == 1;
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
            case LevelProblem::Part::level: return line(document_.get(problem.key));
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
    std::vector<TargetSource> target_sources_;
    std::vector<int> target_lines_;
};

LevelFile read_level(std::string_view text, const std::string& path, Problems& problems) {
    LevelFile file{.id = std::filesystem::path(path).stem().string()};
    toml::table document;
    if (!problems.attempt([&] { document = parse(text, path); })) return file;
    // Under another version, any other key may mean something else.
    std::uint32_t rules = 0;
    if (!problems.attempt([&] { rules = read_rules_version(document); })) return file;
    problems.allow_keys(document, {"name",   "tip",        "colors",   "specials", "moves",  "seconds", "goal",
                                   "stars",  "move_bonus", "boosters", "board",    "width",  "height",  "gravity",
                                   "refill", "spawn",      "blocks",   "theme",    "tile",   "touch",   "rules_version",
                                   "exits",  "tap",        "deal",     "finale",   "floors", "covers",  "spawners"});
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

LevelSpec sketch_level(std::string_view text) {
    Problems problems;
    toml::table document;
    std::uint32_t rules = 0;
    if (!problems.attempt([&] { document = parse(text, "level.toml"); })) return {};
    problems.attempt([&] { rules = read_rules_version(document); });
    return LevelReader(document, rules, problems).finish();
}

std::vector<FileProblem> check_level(std::string_view text, const std::string& path) {
    Problems problems;
    read_level(text, path, problems);
    return problems.by_line();
}

}  // namespace match3
