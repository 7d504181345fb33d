#include "tools/rating/rating.hpp"

#include <gtest/gtest.h>

#include "match3/bots/thinking.hpp"
#include "tests/unit/core/drawn_game.hpp"
#include "tools/rating/page.hpp"

namespace match3::tools {
namespace {

Rating rating_of(const std::string& text, int games) {
    return rate(parse_level(text, "a.toml"), all_bots, games);
}

TEST(Greedy, TakesTheBestFirstWaveForTheTargetsAndThenForPoints) {
    const Rows board{"R G R R B", "B Y B Y G", "P P O P Y", "Y B P G B"};
    for (std::uint64_t whim = 0; whim < 8; ++whim) {
        const auto choice = [&](const std::string& keys) {
            return greedy_swap(DrawnGame(board, "specials = []\n" + keys).game().sight(0), whim << 61);
        };
        EXPECT_EQ(choice(""), (Swap{{2, 2}, {2, 3}}));
        EXPECT_EQ(choice("goal.collect.R = 9"), (Swap{{0, 0}, {1, 0}}));
    }
}

TEST(Planner, SeesACascadeThatGreedyDoesNot) {
    // The three red let three blue line up, worth double; the four purple lead to nothing.
    const Sight sight = DrawnGame({"# B B Y #",  //
                                   "B R R G #",  //
                                   "# # # R #",  //
                                   "# # # # #",  //
                                   "P P O P #",  //
                                   "# # P # #"},
                                  "specials = []\nmoves = 1\ngoal.score = 9000\ngravity = 'slide'")
                            .game()
                            .sight(0);
    EXPECT_EQ(greedy_swap(sight, 1), (Swap{{2, 4}, {2, 5}}));
    EXPECT_EQ(planned_swap(sight, 1), (Swap{{3, 1}, {3, 2}}));
}

TEST(Bots, ChooseTheSameWhateverTheSeedAndTheListedPiecesHide) {
    const Rows board{"R G R R B", "B Y B Y G", "P P O P Y", "Y B P G B"};
    const Sight sight = DrawnGame(board, "", 1).game().sight(0);
    const Sight other = DrawnGame(board, "refill = ['G G G', 'G G', 'G', '', '']", 2).game().sight(0);
    for (std::uint64_t whim = 0; whim < 50; ++whim) {
        EXPECT_EQ(planned_swap(sight, whim), planned_swap(other, whim));
        Game imagined(sight, numbered_seed(static_cast<int>(whim)));
        Game imagined_other(other, numbered_seed(static_cast<int>(whim)));
        ASSERT_TRUE(imagined.play({.what = Swap{{0, 0}, {1, 0}}}) &&
                    imagined_other.play({.what = Swap{{0, 0}, {1, 0}}}));
        EXPECT_EQ(imagined.board(0).grid(), imagined_other.board(0).grid());
    }
}

TEST(Rating, GivesWilsonsInterval) {
    std::vector<Trial> trials(10);
    EXPECT_NEAR(Results(Bot::random, trials, 1).interval().high, 0.2775, 0.0001);
    for (int i = 0; i < 8; ++i) trials[i].won = true;
    EXPECT_NEAR(Results(Bot::random, trials, 1).interval().low, 0.4902, 0.0001);
    EXPECT_NEAR(Results(Bot::random, trials, 1).interval().high, 0.9433, 0.0001);
}

TEST(Rating, SuggestsTheSmallestLimitWithWhichGreedyWinsHalf) {
    for (const std::string goal : {"goal.collect.R = 25", "goal.score = 2000"}) {
        const auto greedy_with = [&](std::uint32_t moves) {
            return rate(parse_level(goal + "\nmoves = " + std::to_string(moves), "a.toml"), {{Bot::greedy}}, 200);
        };
        const std::uint32_t suggested = greedy_with(13).suggested_moves().value();
        EXPECT_GE(greedy_with(suggested).results[0].win_rate(), 0.5) << goal;
        EXPECT_LT(greedy_with(suggested - 1).results[0].win_rate(), 0.5) << goal;
    }
}

TEST(Rating, SuggestsTheStarsForTheMovesThatItSuggests) {
    const std::string quarry = R"(
name = "Quarry"
colors = 5
goal = { collect = { X = true }, jelly = true }
board = """
. ?  ?  ?  ?  ?  .
? ?  ?  ?  ?  ?  ?
? ?  ?~ ?~ ?~ ?  ?
? ?  ?~ ?~ ?~ ?  ?
? ?  ?  ?  ?  ?  ?
? X1 X2 X2 X2 X1 ?
"""
)";
    for (const auto& [level, moves] : {std::pair(quarry, "moves = 20"), {quarry, ""}, {"goal.score = 900\n", ""}}) {
        const Rating first = rating_of(level + moves, 40);
        const Rating again = rating_of(level + "moves = " + std::to_string(first.suggested_moves().value()), 40);
        EXPECT_EQ(again.suggested_moves(), first.suggested_moves());
        EXPECT_EQ(again.stars_for_own_moves().value(), first.suggested_stars);
        EXPECT_NE(first.stars_for_own_moves(), first.suggested_stars);
    }
}

TEST(Planner, LetsAGrowthSpreadWhenTheGoalAsksForMoreThanIsDrawn) {
    const Rating rating = rating_of(R"(
colors = 4
moves = 25
gravity = "slide"
goal = { collect = { "%" = 20 } }
board = """
? ? ? ? ? ? ? ?
? ? ? ? ? ? ? ?
? ? % % % % ? ?
? ? % % % % ? ?
? ? % % % % ? ?
? ? % % % % ? ?
? ? ? ? ? ? ? ?
? ? ? ? ? ? ? ?
"""
)",
                                    100);
    EXPECT_GT(rating.of(Bot::random)->win_rate(), 0.4);
    EXPECT_GE(rating.of(Bot::planner)->win_rate(), rating.of(Bot::random)->win_rate());
}

TEST(Rating, EndsOnLevelsWithATimeLimitOrNone) {
    const Rating timed = rating_of("seconds = 5\ngoal.score = 100000", 3);
    EXPECT_EQ(timed.of(Bot::planner)->win_rate(), 0);
    EXPECT_EQ(timed.of(Bot::planner)->cut_short(), 0);
    EXPECT_EQ(timed.suggested_moves(), std::nullopt);
    EXPECT_EQ(timed.suggested_stars, std::nullopt);
    const Rating endless = rating_of("specials = []", 3);
    EXPECT_EQ(endless.of(Bot::planner)->win_rate(), 1);
    EXPECT_EQ(endless.of(Bot::planner)->cut_short(), 3);
}

TEST(Rating, KeepsALevelsNameAsTextInItsPage) {
    const std::vector ratings(2, rating_of("name = '<script>\"&'\nmoves = 3\ngoal.score = 90", 3));
    const std::string page = rating_page(ratings);
    EXPECT_NE(page.find("&#60;script&#62;&#34;&#38;"), std::string::npos);
    EXPECT_EQ(page.find("<script"), std::string::npos);
    EXPECT_EQ(page.find("nan"), std::string::npos);
}

TEST(Campaign, CanBeWonByThePlannerAndGetsHarderForGreedyWithEachTenLevels) {
    std::vector<LevelFile> levels = load_levels();
    std::erase_if(levels, [](const LevelFile& file) { return !file.in_campaign; });
    ASSERT_EQ(levels.size(), 40);
    std::array<double, 4> greedy_by_ten{};
    double greedy_before = 1;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const double greedy = rate(levels[i], {{Bot::greedy}}, 200).results[0].win_rate();
        const Results planner = rate(levels[i], {{Bot::planner}}, 60).results[0];
        EXPECT_GE(planner.interval().low, 0.25) << levels[i].id;
        EXPECT_GE(planner.win_rate(), greedy) << levels[i].id;
        EXPECT_FALSE(levels[i].look.tip.empty()) << levels[i].id;
        EXPECT_NEAR(greedy, greedy_before, 0.2) << levels[i].id << " is a step in the curve";
        greedy_before = greedy;
        greedy_by_ten[i / 10] += greedy / 10;
    }
    for (std::size_t ten = 1; ten < greedy_by_ten.size(); ++ten) {
        EXPECT_LT(greedy_by_ten[ten], greedy_by_ten[ten - 1] - 0.03) << ten;
    }
}

}  // namespace
}  // namespace match3::tools
