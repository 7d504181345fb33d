#include "tests/reference/unwinnable.hpp"

#include <algorithm>

#include "shared_core/level_file/goal_checks.hpp"
#include "tests/reference/field.hpp"

namespace match3::reference {
namespace {

constexpr int games_per_level = 4;
constexpr int plays_per_game = 60;

LevelSpec cramped_level(Dice& dice) {
    const int width = dice.between(3, 6);
    const int height = dice.between(3, 6);
    LevelSpec level = open_level(width, height, 3, dice.one_in(2) ? 0 : dice.below(16));
    furnish(level, dice);
    // Any special puts every cell in reach.
    for (Profile& profile : level.profiles) {
        if (level.specials.empty() && profile.special()) {
            profile.behavior = Behavior::none;
            profile.areas.clear();
        }
    }
    // Nooks that no run fits into.
    for (int holes = dice.below(level.board.size() / 3); holes > 0; --holes) {
        level.board[dice.below(level.board.size())] = {.floor = Floor::hole};
    }
    elaborate(level, dice);
    level.moves = 0;
    level.seconds = 0;
    level.goal = {};
    return level;
}

/// Something that the board or the refills hold, or jelly.
Target any_target(const LevelSpec& level, Dice& dice) {
    std::vector<BlockId> blocks;
    blocks.reserve(level.board.size());
    for (int i = 0; i < level.board.size(); ++i) blocks.push_back(level.board[i].block);
    for (const auto& column : level.refills) {
        for (const Cell piece : column) blocks.push_back(piece.block);
    }
    for (const Spawn& spawn : level.spawns) blocks.push_back(spawn.piece.block);
    std::erase(blocks, no_block);
    if (blocks.empty() || dice.one_in(3)) return {Target::Jelly{}};
    if (dice.one_in(4)) return {static_cast<Behavior>(dice.between(1, 7))};
    const BlockId block = blocks[dice.below(blocks.size())];
    const Profile& profile = level.profiles[block - 1];
    if (profile.plain || (profile.color != Color::none && dice.one_in(2))) return {profile.color};
    return {block};
}

/// The most of its one target that random play clears, with the level's boosters.
std::uint32_t most_cleared(const std::shared_ptr<const Level>& level, Dice& dice) {
    std::uint32_t most = 0;
    const Grid& board = level->spec().board;
    for (int games = 0; games < games_per_level; ++games) {
        Game game(level, Mode::solo, dice.seed());
        for (int plays = 0; plays < plays_per_game && !game.ending(); ++plays) {
            const Position at = board.position(dice.below(board.size()));
            const Booster booster = first_boosters[dice.below(first_boosters.size())];
            if (game.play({.what = Boost(booster, {at, beside(at)[dice.below(4)]})})) continue;
            MATCH3_CHECK(game.play({.what = game.legal(0).nth(dice.below(game.legal(0).count()))}));
        }
        most = std::max(most, max_target_count - game.standing(0).targets_left[0]);
    }
    return most;
}

}  // namespace

std::string wrongly_refused_goal(Dice& dice, Seen& seen) {
    LevelSpec spec = cramped_level(dice);
    spec.goal.targets = {any_target(spec, dice)};
    std::uint32_t& count = spec.goal.targets[0].count;
    count = max_target_count;
    const auto greedy = Level::make(spec);
    if (!greedy || check_goal(**greedy).empty()) return {};

    // A target's count changes no game until it is met, so the same play wins the level that asks for just as much.
    count = most_cleared(*greedy, dice);
    ++seen[count == 0 ? "none cleared" : "some cleared"];
    if (count == 0) return {};
    const auto level = *Level::make(spec);
    const std::vector<LevelProblem> problems = check_goal(*level);
    if (problems.empty()) {
        ++count;
        if (!check_goal(**Level::make(spec)).empty()) ++seen["the limit is reached"];
        return {};
    }
    std::string text = "random play cleared " + std::to_string(count) + ", but " + problems.back().message + "\n";
    for (const std::string& row : rows(*level, spec.board)) text += "  " + row + "\n";
    return text;
}

}  // namespace match3::reference
