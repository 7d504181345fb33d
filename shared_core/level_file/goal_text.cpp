#include "goal_text.hpp"

#include <algorithm>

#include "match3/level_file/move_limit.hpp"

namespace match3 {
namespace {

using namespace toml_file;

class TargetReader {
public:
    TargetReader(const Blocks& blocks, const Grid& board, Problems& problems)
        : blocks_(blocks), board_(board), problems_(problems) {}

    void read(const toml::table& goal) {
        problems_.read_key(goal, "collect", [&](auto& node) {
            for (const auto& entry : as_table(node, "collect")) {
                problems_.attempt([&] { read_collected(entry.first, entry.second); });
            }
        });
        problems_.read_key(goal, "specials", [&](auto& node) {
            const toml::table& specials = as_table(node, "goal.specials");
            problems_.allow_keys(specials, {"line", "blast", "bomb", "flyer"});
            for (const Behavior each : {Behavior::line, Behavior::blast, Behavior::bomb, Behavior::flyer}) {
                problems_.read_key(specials, name(each), [&](auto& count) { add({each}, count, name(each)); });
            }
        });
        problems_.read_key(goal, "ingredients",
                           [&](auto& count) { add({Behavior::ingredient}, count, "ingredients"); });
        problems_.read_key(goal, "jelly", [&](auto& count) { add({Target::Jelly{}}, count, "jelly"); });
    }

    /// In an order that neither the file's nor its letter case changes.
    std::vector<int> write(std::vector<Target>& targets) {
        std::sort(found_.begin(), found_.end(),
                  [](const auto& a, const auto& b) { return rank(a.first) < rank(b.first); });
        std::vector<int> lines;
        for (const auto& [target, line] : found_) {
            targets.push_back(target);
            lines.push_back(line);
        }
        return lines;
    }

private:
    static std::pair<std::size_t, int> rank(const Target& target) {
        const auto number = []<class Kind>(Kind kind) {
            if constexpr (std::is_class_v<Kind>) {
                return 0;
            } else {
                return static_cast<int>(kind);
            }
        };
        return {target.what.index(), std::visit(number, target.what)};
    }

    void read_collected(const toml::key& key, const toml::node& count) {
        const auto cell = blocks_.find(key.str());
        if (!cell || cell->block == no_block)
            fail(key.source(), "unknown block " + in_quotes(key.str()) + " to collect");
        const Profile& profile = blocks_.profile(cell->block);
        if (upper_case(key.str()) != profile.token) {
            fail(key.source(), "a block is collected whatever its number: write " + in_quotes(profile.token));
        }
        add(profile.plain ? Target{profile.color} : Target{cell->block}, count, profile.token);
    }

    void add(Target target, const toml::node& count, std::string_view label) {
        if (count.is_boolean() && count.value_or(false)) {
            if (std::holds_alternative<Color>(target.what)) fail(count.source(), "a color needs a number to collect");
            for (int i = 0; i < board_.size(); ++i) target.count += drawn_for(target, board_[i]);
            // With a mistake in the board, that is not known.
            if (target.count == 0 && problems_.empty()) {
                fail(count.source(), std::string(label) + " = true means all that the board shows, and it shows none");
            }
        } else {
            target.count = static_cast<std::uint32_t>(as_integer(count, label, 1, max_target_count));
        }
        if (std::any_of(found_.begin(), found_.end(), [&](auto& other) { return other.first.what == target.what; })) {
            fail(count.source(), "the goal names " + std::string(label) + " twice");
        }
        found_.emplace_back(target, static_cast<int>(count.source().begin.line));
    }

    [[nodiscard]] std::uint32_t drawn_for(const Target& target, Cell cell) const {
        if (std::holds_alternative<Target::Jelly>(target.what)) return jelly_on(cell.floor);
        if (cell.block == no_block) return 0;
        if (const auto* block = std::get_if<BlockId>(&target.what)) return cell.block == *block ? 1 : 0;
        return blocks_.profile(cell.block).behavior == std::get<Behavior>(target.what) ? 1 : 0;
    }

    const Blocks& blocks_;
    const Grid& board_;
    Problems& problems_;
    std::vector<std::pair<Target, int>> found_;
};

std::vector<std::uint32_t> read_stars(const toml::node& node) {
    std::vector<std::uint32_t> stars;
    for (const auto& mark : as_list(node, "stars")) {
        stars.push_back(static_cast<std::uint32_t>(as_integer(mark, "a star's score", 0, max_score)));
    }
    if (stars.size() != max_stars || !std::is_sorted(stars.begin(), stars.end())) {
        fail(node.source(), "stars are three scores, from the lowest up, as in [500, 800, 1200]");
    }
    return stars;
}

}  // namespace

std::vector<int> read_goal(const toml::table& document, const Blocks& blocks, LevelSpec& spec, Problems& problems) {
    Goal& goal = spec.goal;
    TargetReader targets(blocks, spec.board, problems);
    problems.read_key(document, "goal", [&](auto& node) {
        const toml::table& table = as_table(node, "goal");
        problems.allow_keys(table, {"score", "collect", "specials", "ingredients", "jelly"});
        problems.read_number(table, "score", 1, max_score, goal.score);
        targets.read(table);
    });
    std::vector<int> lines = targets.write(goal.targets);

    // An endless level ends at its goal, and so never gets much beyond it.
    if (goal.score != 0 && (spec.moves != 0 || spec.seconds != 0)) {
        goal.stars = {goal.score, std::min(goal.score + goal.score / 2, max_score),
                      std::min(2 * goal.score, max_score)};
    }
    problems.read_key(document, "stars", [&](auto& node) { goal.stars = read_stars(node); });

    const bool pays_for_moves = !goal.targets.empty() && spec.moves != 0;
    if (pays_for_moves) goal.move_bonus = default_move_bonus;
    problems.read_number(document, "move_bonus", 0, max_move_bonus, goal.move_bonus);
    if (!pays_for_moves && goal.move_bonus != 0 && problems.empty()) {
        problems.add(document.get("move_bonus")->source(),
                     "move_bonus is paid only in a level with moves and a goal other than a score");
    }
    return lines;
}

}  // namespace match3
