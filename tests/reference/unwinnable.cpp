#include "tests/reference/unwinnable.hpp"

#include <algorithm>

#include "match3/bots/thinking.hpp"
#include "match3/level_file/goal_reach.hpp"
#include "shared_core/level_file/goal_checks.hpp"
#include "shared_core/level_file/terrain.hpp"
#include "tests/reference/field.hpp"

namespace match3::reference {
namespace {

constexpr int games_per_level = 4;
constexpr int plays_per_game = 60;

LevelSpec cramped_level(std::uint32_t rules, Dice& dice) {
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
    if (rules != first_rules_version) enrich(level, dice);
    level.finale = false;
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
    for (const Profile& profile : level.profiles) blocks.push_back(profile.emits.block);
    for (const Spawner& spawner : level.terrain.spawners) {
        for (const Spawn& spawn : spawner.spawns) blocks.push_back(spawn.piece.block);
    }
    std::erase(blocks, no_block);
    if (level.rules != first_rules_version && dice.one_in(2)) {
        const auto some_of = [&](std::size_t listed) {
            return static_cast<std::uint8_t>(dice.between(1, (2 << listed) - 1));
        };
        if (!level.terrain.treasures.empty() && dice.one_in(2)) return {Target::Treasures{}};
        if (dice.one_in(2)) return {Target::Floors{some_of(level.terrain.floors.size())}};
        return {Target::Covers{some_of(level.terrain.covers.size())}};
    }
    if (blocks.empty() || dice.one_in(3)) return {Target::Jelly{}};
    if (dice.one_in(4)) return {static_cast<Behavior>(dice.between(1, 7))};
    const BlockId block = blocks[dice.below(blocks.size())];
    const Profile& profile = level.profiles[block - 1];
    if (profile.plain || (profile.color != Color::none && dice.one_in(2))) return {profile.color};
    return {block};
}

/// Plays games with the level's boosters, and with the greedy bot or at random. Calls `watch` after each play.
template <class Watch>
void play_games(const std::shared_ptr<const Level>& level, Dice& dice, Watch watch) {
    const Grid& board = level->spec().board;
    Diff diff;
    for (int games = 0; games < games_per_level; ++games) {
        Game game(level, Mode::solo, dice.seed());
        for (int plays = 0; plays < plays_per_game && !game.ending(); ++plays) {
            const Position at = board.position(dice.below(board.size()));
            const Booster booster = all_boosters[dice.below(all_boosters.size())];
            if (!game.play({.what = Boost(booster, {at, beside(at)[dice.below(4)]})}, &diff)) {
                const int any = dice.below(game.legal(0).count());
                const Swap swap = games == 0 ? greedy_swap(game.sight(0), any) : game.legal(0).nth(any);
                MATCH3_CHECK(game.play({.what = swap}, &diff));
            }
            watch(game, diff);
        }
    }
}

std::string drawn(const Level& level) {
    std::string text = "\n";
    for (const std::string& row : rows(level, level.spec().board)) text += "  " + row + "\n";
    return text;
}

}  // namespace

std::string wrongly_refused_goal(std::uint32_t rules, Dice& dice, Seen& seen) {
    LevelSpec spec = cramped_level(rules, dice);
    spec.goal.targets = {any_target(spec, dice)};
    std::uint32_t& count = spec.goal.targets[0].count;
    count = max_target_count;
    const auto greedy = Level::make(spec);
    if (!greedy || check_goal(**greedy).empty()) return {};

    // A target's count changes no game until it is met, so the same play wins the level that asks for just as much.
    count = 0;
    play_games(*greedy, dice, [&](const Game& game, const Diff&) {
        count = std::max(count, max_target_count - game.standing(0).targets_left[0]);
    });
    ++seen[count == 0 ? "none cleared" : "some cleared"];
    if (count == 0) return {};
    const auto level = *Level::make(spec);
    const std::vector<LevelProblem> problems = check_goal(*level);
    if (problems.empty()) {
        ++count;
        if (!check_goal(**Level::make(spec)).empty()) ++seen["the limit is reached"];
        return {};
    }
    return "play cleared " + std::to_string(count) + ", but " + problems.back().message + drawn(*level);
}

std::string wrongly_given_up_game(Dice& dice, Seen& seen) {
    LevelSpec spec = cramped_level(second_rules_version, dice);
    Target target = any_target(spec, dice);
    target.all = dice.one_in(2);
    target.count = target.all ? 0 : dice.between(1, 6);
    spec.goal.targets = {target};
    const auto level = Level::make(spec);
    if (!level) return {};
    const std::vector<LevelProblem> problems = check_goal(**level);
    if (!problems.empty()) ++seen[target.all ? "all is refused" : "a count is refused"];
    std::string wrong;
    bool given_up = false;
    play_games(*level, dice, [&](const Game& game, const Diff&) {
        if (game.number(0) == 1) given_up = !problems.empty();
        if (given_up && game.standing(0).targets_left[0] == 0) {
            wrong = "the goal was met, but " + (problems.empty() ? "seemed out of reach" : problems[0].message) +
                    drawn(**level);
        }
        if (given_up || is_within_reach(game.sight(0))) return;
        given_up = true;
        ++seen["gets out of reach"];
    });
    return wrong;
}

std::string wrongly_dry_cell(Dice& dice, Seen& seen) {
    const auto level = Level::make(cramped_level(dice.between(1, 2), dice));
    if (!level) return {};
    const Reach reach(**level);
    if (reach.refilled() == reach.open()) return {};
    ++seen[reach.filled() == reach.open() ? "runs empty" : "never fills"];
    std::string wrong;
    play_games(*level, dice, [&](const Game& game, const Diff& diff) {
        for (const Position at : reach.open() - reach.filled()) {
            if (game.board(0).block(at) != no_block) wrong = "a block is at " + places(CellSet(at));
        }
        for (const Wave& wave : diff.waves) {
            for (const Placement& piece : wave.entered) {
                if (!reach.refilled().has(piece.at)) wrong = "a new piece falls to " + places(CellSet(piece.at));
            }
        }
    });
    return wrong.empty() ? wrong : wrong + drawn(**level);
}

}  // namespace match3::reference
