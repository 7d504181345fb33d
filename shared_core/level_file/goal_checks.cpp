#include "goal_checks.hpp"

#include "match3/level_file/goal_reach.hpp"
#include "stock.hpp"

namespace match3 {
namespace {

Stock stock_of(const Level& level, const Reach& reach, const Grid& board, const Target& target) {
    return (target.counts_blocks() ? stock_of_blocks : stock_of_marks)(level, reach, board, target);
}

/// Kind 0 has the name `first`, and several kinds together are `several`.
template <class Kind>
std::string name_of_kinds(std::uint8_t kinds, const std::vector<Kind>& others, const char* first, const char* several) {
    for (std::size_t kind = 1; kind <= others.size(); ++kind) {
        if (kinds == 1 << kind) return others[kind - 1].token;
    }
    return kinds == 1 ? first : several;
}

std::string cause_of_shortage(const Level& level, const Target& target, const Stock& stock) {
    const auto* block = std::get_if<BlockId>(&target.what);
    if (block != nullptr && stock.count == 0 &&
        (level.profile(*block).indestructible || level.profile(*block).endless)) {
        return "nothing removes that block";
    }
    if (stock.count > 0) return "at most " + std::to_string(stock.count) + " can ever be cleared";
    if (stock.enters_in_vain) {
        const bool leaves = block != nullptr ? level.profile(*block).behavior == Behavior::ingredient
                                             : target.what == decltype(target.what)(Behavior::ingredient);
        return leaves ? "those that enter have no way down to an exit" : "nothing can hit those that enter";
    }
    if (!stock.lost.empty()) return "none can ever be cleared";
    if (!target.counts_blocks()) return "the board has none";
    if (std::holds_alternative<Color>(target.what)) return "that color never spawns";
    return "none is on the board, spawns or is made by a match";
}

}  // namespace

std::string label(const Level& level, const Target& target) {
    const Terrain& terrain = level.spec().terrain;
    if (const auto* color = std::get_if<Color>(&target.what)) return {" RGBYPOCW"[static_cast<int>(*color)]};
    if (const auto* block = std::get_if<BlockId>(&target.what)) return level.profile(*block).token;
    if (const auto* behavior = std::get_if<Behavior>(&target.what)) {
        return std::string(name(*behavior)) + (target.count == 1 ? "" : "s");
    }
    if (const auto* floors = std::get_if<Target::Floors>(&target.what)) {
        return name_of_kinds(floors->kinds, terrain.floors, "floors", "floors");
    }
    if (const auto* covers = std::get_if<Target::Covers>(&target.what)) {
        return name_of_kinds(covers->kinds, terrain.covers, "locks", "covers");
    }
    return std::holds_alternative<Target::Jelly>(target.what) ? "jelly" : "treasures";
}

std::vector<LevelProblem> check_goal(const Level& level) {
    using Part = LevelProblem::Part;
    const Reach reach(level);
    const std::vector<Target>& targets = level.spec().goal.targets;
    std::vector<LevelProblem> problems;
    for (int i = 0; i < static_cast<int>(targets.size()); ++i) {
        const Target& target = targets[i];
        const Stock stock = stock_of(level, reach, level.spec().board, target);
        if (stock.suffices(target, target.count)) continue;
        std::uint32_t with_the_lost = stock.count;
        for (const auto& [cells, count, cause] : stock.lost) {
            problems.push_back(
                {cause + ", so the goal cannot be met", Part::board, cells.first_in_reading_order().y, listed(cells)});
            with_the_lost += count;
        }
        if (with_the_lost >= target.count) continue;
        problems.push_back({"the goal asks for " + std::to_string(target.count) + " " + label(level, target) +
                                ", but " + cause_of_shortage(level, target, stock),
                            Part::goal, i});
    }
    return problems;
}

bool is_within_reach(const Sight& sight) {
    const Level& level = *sight.level;
    const Reach reach(level);
    const Grid board = sight.board.grid();
    const std::vector<Target>& targets = level.spec().goal.targets;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const std::uint32_t left = sight.standing.targets_left[i];
        if (left > 0 && !stock_of(level, reach, board, targets[i]).suffices(targets[i], left)) return false;
    }
    return true;
}

}  // namespace match3
