#include "goal_text.hpp"

#include <algorithm>

#include "match3/level_file/move_limit.hpp"

namespace match3 {
namespace {

using namespace toml_file;

class TargetReader {
public:
    TargetReader(const Blocks& blocks, const Marks& marks, const LevelSpec& spec, Problems& problems)
        : blocks_(blocks), marks_(marks), board_(spec.board), terrain_(spec.terrain), problems_(problems) {}

    void read(const toml::table& goal) {
        problems_.read_key(goal, "collect", [&](auto& node) {
            for (const auto& entry : as_table(node, "collect")) {
                problems_.attempt([&] { read_collected(entry.first, entry.second); });
            }
        });
        problems_.read_key(goal, "specials", [&](auto& node) {
            const toml::table& specials = as_table(node, "goal.specials");
            problems_.allow_keys(specials, {"line", "blast", "bomb", "flyer"});
            for (const Behavior each : special_behaviors) {
                problems_.read_key(specials, name(each), [&](auto& count) { add({each}, count, name(each)); });
            }
        });
        problems_.read_key(goal, "ingredients",
                           [&](auto& count) { add({Behavior::ingredient}, count, "ingredients"); });
        problems_.read_key(goal, "jelly", [&](auto& count) { add({Target::Jelly{}}, count, "jelly"); });
        problems_.read_key(goal, "locks", [&](auto& count) { add({Target::Covers{1}}, count, "locks"); });
        problems_.read_key(goal, "covers", [&](auto& count) {
            add({Target::Covers{kinds_where(terrain_.covers, true, [](auto&) { return true; })}}, count, "covers");
        });
        problems_.read_key(goal, "floors", [&](auto& count) {
            const auto wears = [](const FloorKind& kind) { return kind.spread != Spread::with_matches; };
            add({Target::Floors{kinds_where(terrain_.floors, true, wears)}}, count, "floors");
        });
        problems_.read_key(goal, "treasures", [&](auto& count) { add({Target::Treasures{}}, count, "treasures"); });
    }

    /// In an order that neither the file's nor its letter case changes.
    std::vector<TargetSource> write(std::vector<Target>& targets) {
        std::sort(found_.begin(), found_.end(),
                  [](const auto& a, const auto& b) { return rank(a.first) < rank(b.first); });
        std::vector<TargetSource> sources;
        for (const auto& [target, source] : found_) {
            targets.push_back(target);
            sources.push_back(source);
        }
        return sources;
    }

private:
    static std::pair<std::size_t, int> rank(const Target& target) {
        const auto number = []<class Kind>(Kind kind) {
            if constexpr (std::is_same_v<Kind, Target::Floors> || std::is_same_v<Kind, Target::Covers>) {
                return int{kind.kinds};
            } else if constexpr (std::is_class_v<Kind>) {
                return 0;
            } else {
                return static_cast<int>(kind);
            }
        };
        return {target.what.index(), std::visit(number, target.what)};
    }

    void read_collected(const toml::key& key, const toml::node& count) {
        const auto cell = blocks_.find(key.str());
        if (!cell && read_kind(key, count)) return;
        if (!cell || cell->block == no_block)
            fail(key.source(), "unknown block " + in_quotes(key.str()) + " to collect");
        const Profile& profile = blocks_.profile(cell->block);
        if (upper_case(key.str()) != profile.token) {
            fail(key.source(), "a block is collected whatever its number: write " + in_quotes(profile.token));
        }
        add(profile.plain ? Target{profile.color} : Target{cell->block}, count, profile.token);
    }

    /// Returns false if the name is that of no floor or cover.
    bool read_kind(const toml::key& key, const toml::node& count) {
        const std::string name = upper_case(key.str());
        const auto floors =
            kinds_where(terrain_.floors, name == "JELLY", [&](auto& kind) { return kind.token == name; });
        const auto covers =
            kinds_where(terrain_.covers, name == "LOCK", [&](auto& kind) { return kind.token == name; });
        if (floors != 0) add({Target::Floors{floors}}, count, name);
        if (covers != 0) add({Target::Covers{covers}}, count, name);
        if (floors != 0 || covers != 0) return true;
        if (!marks_.names_a_kind(name)) return false;
        // With a mistake in the board, that is not known.
        if (problems_.empty())
            fail(key.source(), "the goal collects " + name + ", and the board has no cell with +" + name);
        return true;
    }

    /// As bits. `first` says whether kind 0 is among them.
    template <class Kind, class Wanted>
    static std::uint8_t kinds_where(const std::vector<Kind>& kinds, bool first, Wanted wanted) {
        unsigned bits = first ? 1 : 0;
        for (std::size_t i = 0; i < kinds.size(); ++i) bits |= wanted(kinds[i]) ? 2U << i : 0;
        return static_cast<std::uint8_t>(bits);
    }

    void add(Target target, const toml::node& count, std::string_view label) {
        TargetSource source{static_cast<int>(count.source().begin.line)};
        const bool says_all = upper_case(count.value_or(std::string_view())) == "ALL";
        if (says_all || (count.is_boolean() && count.value_or(false))) {
            if (std::holds_alternative<Color>(target.what)) fail(count.source(), "a color needs a number to collect");
            const std::uint32_t drawn = drawn_for(target);
            // With a mistake in the board, that is not known.
            if (drawn == 0 && problems_.empty()) {
                fail(count.source(), std::string(label) + (says_all ? " = \"all\"" : " = true") +
                                         " means all that the board shows, and it shows none");
            }
            target.all = says_all || spreads(target);
            target.count = target.all ? 0 : drawn;
            const auto* block = std::get_if<BlockId>(&target.what);
            source.all_in_later_rules = block != nullptr && blocks_.profile(*block).behavior == Behavior::growth;
        } else {
            target.count = static_cast<std::uint32_t>(as_integer(count, label, 1, max_target_count));
        }
        if (std::any_of(found_.begin(), found_.end(), [&](auto& other) { return other.first.what == target.what; })) {
            fail(count.source(), "the goal names " + std::string(label) + " twice");
        }
        found_.emplace_back(target, source);
    }

    [[nodiscard]] bool spreads(const Target& target) const {
        const auto* floors = std::get_if<Target::Floors>(&target.what);
        const auto does = [](const FloorKind& kind) { return kind.spread != Spread::never; };
        return floors != nullptr && (floors->kinds & kinds_where(terrain_.floors, false, does)) != 0;
    }

    [[nodiscard]] std::uint32_t drawn_for(const Target& target) const {
        if (std::holds_alternative<Target::Treasures>(target.what))
            return static_cast<std::uint32_t>(terrain_.treasures.size());
        std::uint32_t cells = 0;
        for (int i = 0; i < board_.size(); ++i) cells += drawn_for(target, board_[i]);
        const auto* block = std::get_if<BlockId>(&target.what);
        const std::uint32_t each =
            block != nullptr ? blocks_.profile(*block).width * blocks_.profile(*block).height : 1;
        // A block that is not whole is a mistake of the board's.
        return (cells + each - 1) / each;
    }

    [[nodiscard]] std::uint32_t drawn_for(const Target& target, Cell cell) const {
        const auto among = [](std::uint8_t kinds, auto coat) {
            return layers_of(coat) != 0 ? kinds >> kind_of(coat) & 1U : 0U;
        };
        if (const auto* floors = std::get_if<Target::Floors>(&target.what)) return among(floors->kinds, cell.floor);
        if (const auto* covers = std::get_if<Target::Covers>(&target.what)) return among(covers->kinds, cell.cover);
        if (std::holds_alternative<Target::Jelly>(target.what)) return jelly_on(cell.floor);
        if (cell.block == no_block) return 0;
        if (const auto* block = std::get_if<BlockId>(&target.what)) return cell.block == *block ? 1 : 0;
        return blocks_.profile(cell.block).behavior == std::get<Behavior>(target.what) ? 1 : 0;
    }

    const Blocks& blocks_;
    const Marks& marks_;
    const Grid& board_;
    const Terrain& terrain_;
    Problems& problems_;
    std::vector<std::pair<Target, TargetSource>> found_;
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

std::vector<TargetSource> read_goal(const toml::table& document, const Blocks& blocks, const Marks& marks,
                                    LevelSpec& spec, Problems& problems) {
    Goal& goal = spec.goal;
    TargetReader targets(blocks, marks, spec, problems);
    problems.read_key(document, "goal", [&](auto& node) {
        const toml::table& table = as_table(node, "goal");
        problems.allow_keys(
            table, {"score", "collect", "specials", "ingredients", "jelly", "locks", "covers", "floors", "treasures"});
        problems.read_number(table, "score", 1, max_score, goal.score);
        targets.read(table);
    });
    std::vector<TargetSource> sources = targets.write(goal.targets);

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
    return sources;
}

}  // namespace match3
