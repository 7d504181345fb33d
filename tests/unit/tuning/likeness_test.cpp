#include "tools/rating/likeness.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "match3/bots/skill.hpp"
#include "tests/unit/core/drawn_game.hpp"

namespace match3::tools {
namespace {

LevelFile red_level(int count) {
    return parse_level("moves = 10\ngoal = { collect = { R = " + std::to_string(count) + " } }", "a.toml");
}

TEST(Skill, AStrongerBotWinsMore) {
    double weaker = 0;
    for (const int skill : {random_skill, 50, greedy_skill, planner_skill}) {
        const double rate = skilled_win_rate(red_level(18), skill, 150);
        EXPECT_GT(rate, weaker) << skill;
        weaker = rate;
    }
}

TEST(Likeness, FindsTheSkillThatThePlayersHaveAndHowMuchBetterTheyDo) {
    const auto with_boosters = [](double rate) { return 2 * rate / (1 + rate); };
    std::vector<PlayedLevel> levels(20);
    for (std::size_t level = 0; level < levels.size(); ++level) {
        // Each skill finds other levels hard.
        for (std::size_t rung = 0; rung < tried_skills.size(); ++rung)
            levels[level].bots[rung] = 0.5 + 0.4 * std::sin(static_cast<double>(level * (rung + 1)));
        levels[level].games = 1'000;
        levels[level].wins = static_cast<std::uint32_t>(1'000 * with_boosters(levels[level].bots[3]));
    }
    const Likeness likeness = fit_likeness(levels);
    EXPECT_EQ(likeness.skill(), tried_skills[3]);
    EXPECT_NEAR(likeness.players_win_rate(0.3), with_boosters(0.3), 0.02);
    EXPECT_LT(error_when_left_out(levels), 0.02);
}

TEST(Likeness, LevelsThatEverybodyWinsLeaveAHardLevelHard) {
    PlayedLevel easy{.games = 500, .wins = 500};
    easy.bots.fill(1);
    const Likeness likeness = fit_likeness(std::vector(least_levels_to_fit, easy));
    EXPECT_GT(likeness.players_win_rate(1), 0.98);
    EXPECT_LT(likeness.players_win_rate(0.1), 0.2);
}

TEST(BotsWithBoosters, SaveAHammerForTheLastMoveAndAimItAtTheGoal) {
    const Rows board{"R G R R", "B Y B Y", "P P O P", "Y B X1 G"};
    const std::string keys = quiet + "goal.collect.X = 1\nboosters = { hammer = 1 }\nmoves = ";
    EXPECT_EQ(booster_to_use(DrawnGame(board, keys + "2").game().sight(0), 1), std::nullopt);
    EXPECT_EQ(booster_to_use(DrawnGame(board, keys + "1").game().sight(0), 1),
              Boost(Booster::hammer, {{2, 3}, {2, 3}}));
}

TEST(BotsWithBoosters, WinMoreWithEachKind) {
    const LevelFile file = red_level(22);
    const auto wins_with = [&](const TrialOptions& options) {
        return std::ranges::count_if(play_trials(file, Bot::greedy, 100, options), &Trial::won);
    };
    const auto plain = wins_with({});
    EXPECT_EQ(wins_with({.boosters = Boosters()}), plain);
    for (const Booster booster : all_boosters) {
        Boosters some;
        some[booster] = 3;
        // A board of this size is seldom short of swaps.
        if (booster != Booster::shuffle) {
            EXPECT_GT(wins_with({.boosters = some}), plain) << name(booster);
        }
    }
}

TEST(BotsWithBoosters, ShuffleABoardWithFewSwaps) {
    const Rows board{"R G R R", "B Y O Y", "P C W P", "Y B P G"};
    const DrawnGame drawn(board, quiet + "moves = 9\nboosters = { shuffle = 1 }");
    ASSERT_EQ(drawn.game().legal(0).count(), 1);
    EXPECT_EQ(booster_to_use(drawn.game().sight(0), 1), Boost(Booster::shuffle));
}

}  // namespace
}  // namespace match3::tools
