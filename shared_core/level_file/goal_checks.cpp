#include "goal_checks.hpp"

#include <algorithm>

#include "match3/rules/board.hpp"
#include "terrain.hpp"

namespace match3 {
namespace {

using Part = LevelProblem::Part;

std::string place(Position at) {
    return std::to_string(at.x) + "," + std::to_string(at.y);
}

/// How many of a target's things a game can ever clear, and which of those on the board it cannot.
class Supply {
public:
    Supply(const Level& level, const Target& target)
        : level_(level), spec_(level.spec()), target_(target), board_(level, spec_.board) {
        if (std::holds_alternative<Target::Jelly>(target.what)) {
            count_jelly();
        } else {
            count_drawn();
            count_entering();
            count_made();
        }
    }

    /// Nothing if there is enough.
    [[nodiscard]] std::vector<LevelProblem> shortage(int target_index) const {
        if (endless_ || count_ >= target_.count) return {};
        if (!out_of_reach_.empty() && count_ + lost_ >= target_.count) return out_of_reach_;
        std::vector<LevelProblem> problems = out_of_reach_;
        problems.push_back({"the goal asks for " + std::to_string(target_.count) + " " + label() + ", but " + cause(),
                            Part::goal, target_index});
        return problems;
    }

private:
    [[nodiscard]] bool counts(BlockId block) const {
        const Profile& profile = level_.profile(block);
        if (const auto* color = std::get_if<Color>(&target_.what)) return profile.color == *color;
        if (const auto* behavior = std::get_if<Behavior>(&target_.what)) return profile.behavior == *behavior;
        return block == std::get<BlockId>(target_.what);
    }

    void count(Cell cell) {
        ++count_;
        matches_ += level_.profile(cell.block).layers != 0 ? cell.counter : cell.cover == Cover::lock ? 2 : 1;
    }

    void lose(Position at, std::uint32_t count, const std::string& message) {
        lost_ += count;
        out_of_reach_.push_back({message + ", so the goal cannot be met", Part::board, at.y});
    }

    void count_jelly() {
        const CellSet open = open_cells(spec_);
        CellSet in_reach = cells_in_reach(level_);
        // An ingredient that leaves takes a layer with it.
        if (level_.has(Behavior::ingredient)) in_reach |= board_.exits();
        for (const Position at : board_.jelly()) {
            const auto layers = static_cast<std::uint32_t>(jelly_on(spec_.board[at].floor));
            if (!open.has(at)) {
                lose(at, layers, "the jelly at " + place(at) + " is under a block that nothing removes");
            } else if (!in_reach.has(at)) {
                lose(at, layers, "no match can reach the jelly at " + place(at));
            } else {
                count_ += layers;
            }
        }
    }

    void count_drawn() {
        const CellSet in_reach = cells_in_reach(level_);
        for (const Position at : board_.counting_for(level_, target_)) {
            const Profile& profile = level_.profile(board_.block(at));
            if (profile.indestructible) continue;
            const bool spreads = profile.behavior == Behavior::growth;
            const bool reached = (spreads ? cells_joined_to(spec_, in_reach) : in_reach).has(at);
            if (profile.behavior == Behavior::ingredient && !cells_that_lead_out(spec_, profile.swaps).has(at)) {
                lose(at, 1, "the ingredient at " + place(at) + " has no way down to an exit");
            } else if (!profile.swaps && !profile.falls && !reached) {
                lose(at, 1, "no match can reach the " + profile.token + " at " + place(at));
            } else {
                count(board_.cell(at));
                endless_ = endless_ || spreads;
            }
        }
    }

    void count_entering() {
        for (const Position at : entrances(spec_)) {
            const auto can_be_cleared = [&](Cell piece) {
                const Profile& profile = level_.profile(piece.block);
                if (!counts(piece.block) || profile.indestructible) return false;
                enters_ = true;
                return profile.behavior != Behavior::ingredient || cells_that_lead_out(spec_, profile.swaps).has(at);
            };
            for (const Spawn& spawn : spec_.spawns) endless_ = can_be_cleared(spawn.piece) || endless_;
            if (spec_.refills.empty()) continue;
            for (const Cell piece : spec_.refills[at.x]) {
                if (can_be_cleared(piece)) count(piece);
            }
        }
    }

    void count_made() {
        if (const auto* color = std::get_if<Color>(&target_.what)) {
            endless_ = endless_ || (level_.random_colors() & color_bit_of(*color)) != 0;
            // Four that match leave a special, which counts again.
            if (level_.makes_specials() && count_ > 0) count_ += (matches_ - 1) / 3;
            return;
        }
        const std::pair<Made, Behavior> kinds[] = {{Made::row_line, Behavior::line},
                                                   {Made::column_line, Behavior::line},
                                                   {Made::blast, Behavior::blast},
                                                   {Made::bomb, Behavior::bomb},
                                                   {Made::flyer, Behavior::flyer}};
        for (const Profile& matched : spec_.profiles) {
            if (matched.color == Color::none || !is_supplied(matched.color)) continue;
            for (const auto& [kind, behavior] : kinds) {
                endless_ = endless_ || (level_.makes(behavior) && counts(level_.special(kind, matched.color)));
            }
        }
    }

    /// Whether any block of the color is dealt, drawn, listed or spawned.
    [[nodiscard]] bool is_supplied(Color color) const {
        const auto has_it = [&](Cell piece) { return level_.profile(piece.block).color == color; };
        bool found = (level_.random_colors() & color_bit_of(color)) != 0;
        found = found || !board_.with_color(color_bit_of(color)).empty();
        for (const Spawn& spawn : spec_.spawns) found = found || has_it(spawn.piece);
        for (const auto& column : spec_.refills) found = found || std::any_of(column.begin(), column.end(), has_it);
        return found;
    }

    [[nodiscard]] std::string label() const {
        if (const auto* color = std::get_if<Color>(&target_.what)) return {" RGBYPOCW"[static_cast<int>(*color)]};
        if (const auto* block = std::get_if<BlockId>(&target_.what)) return level_.profile(*block).token;
        const auto* behavior = std::get_if<Behavior>(&target_.what);
        if (behavior == nullptr) return "jelly";
        return std::string(name(*behavior)) + (target_.count == 1 ? "" : "s");
    }

    [[nodiscard]] std::string cause() const {
        const auto* block = std::get_if<BlockId>(&target_.what);
        if (block != nullptr && level_.profile(*block).indestructible) return "nothing removes that block";
        if (count_ > 0) return "at most " + std::to_string(count_) + " can ever be cleared";
        if (enters_) return "those that enter have no way down to an exit";
        if (lost_ > 0) return "none can ever be cleared";
        if (std::holds_alternative<Target::Jelly>(target_.what)) return "the board has none";
        if (std::holds_alternative<Color>(target_.what)) return "that color never spawns";
        return "none is on the board, spawns or is made by a match";
    }

    const Level& level_;
    const LevelSpec& spec_;
    const Target& target_;
    Board board_;
    bool endless_ = false;
    bool enters_ = false;
    std::uint32_t count_ = 0;
    /// How often the blocks counted can be matched: a lock or a layer lets one take part again.
    std::uint32_t matches_ = 0;
    std::uint32_t lost_ = 0;
    std::vector<LevelProblem> out_of_reach_;
};

}  // namespace

std::vector<LevelProblem> check_goal(const Level& level) {
    // These checks know only what the first rules can do, and would refuse goals that later ones can meet.
    if (beyond_first_rules(level.spec())) return {};
    std::vector<LevelProblem> problems;
    const std::vector<Target>& targets = level.spec().goal.targets;
    for (int i = 0; i < static_cast<int>(targets.size()); ++i) {
        for (LevelProblem& problem : Supply(level, targets[i]).shortage(i)) problems.push_back(std::move(problem));
    }
    return problems;
}

}  // namespace match3
