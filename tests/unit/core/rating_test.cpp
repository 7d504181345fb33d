#include "tools/rating/rating.hpp"

#include <gmock/gmock.h>

#include "match3/bots/bots.hpp"
#include "match3/bots/thinking.hpp"
#include "tests/unit/core/drawn_game.hpp"
#include "tools/rating/losses.hpp"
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

TEST(Bots, TapASpecialThatCannotBeSwapped) {
    const Sight sight = DrawnGame({"R G B", "# # #", "X1 - X1", "# # #"}, "goal.collect.X = 2").game().sight(0);
    EXPECT_EQ(RandomBot(1).choose(sight.legal), tap({1, 2}));
    EXPECT_EQ(hint(sight.legal, 7), tap({1, 2}));
    EXPECT_EQ(greedy_swap(sight, 1), tap({1, 2}));
    EXPECT_EQ(planned_swap(sight, 1), tap({1, 2}));
}

TEST(Greedy, WorksTowardATargetThatOneMoveCannotLower) {
    // The four purple would score more than the three red.
    const std::vector<std::array<std::string, 3>> cases{{"goal.covers = 1", "R", "B+ICE3"},
                                                        {"goal.collect.XR = 1", "R", "XR3"},
                                                        {"goal.collect.EGG = 5", "R", "NEST"},
                                                        {"goal.floors = 1", "R+GRASS3", "B"},
                                                        {"goal.treasures = 1", "R+GRASS3+T1", "B"}};
    for (const auto& [goal, red, beside] : cases) {
        const Rows board{("R G R " + red).append(" ").append(beside), "B Y B Y G", "P P O P Y", "Y B P G B"};
        EXPECT_EQ(greedy_swap(DrawnGame(board, "specials = []\n" + goal).game().sight(0), 1), (Swap{{0, 0}, {1, 0}}))
            << goal;
    }
}

TEST(Rating, ShowsThatALevelWithCratesAlongItsTopGetsStuck) {
    const Rating rating = rating_of(R"(
colors = 5
moves = 30
gravity = "slide"
goal = { collect = { X = true, R = 3 } }
board = """
X2 X2 X2 X2 X2 X2 X2
?  ?  ?  ?  ?  ?  ?
?  ?  ?  ?  ?  ?  ?
?  ?  ?  ?  ?  ?  ?
?  ?  ?  ?  ?  ?  ?
?  ?  ?  ?  ?  ?  ?
"""
)",
                                    50);
    for (const Results& results : rating.results) {
        int lost = 0;
        for (const Loss loss : all_losses) lost += results.lost(loss);
        EXPECT_DOUBLE_EQ(results.win_rate(), (50 - lost) / 50.0);
    }
    const Results& greedy = *rating.of(Bot::greedy);
    EXPECT_GT(greedy.lost(Loss::stuck), 10);
    const std::vector<GoalPart> parts = goal_parts(*rating.file.level, greedy);
    const auto crates = std::ranges::find(parts, "X", &GoalPart::what);
    ASSERT_NE(crates, parts.end());
    EXPECT_GE(crates->shortfall.games, greedy.lost(Loss::stuck));
    EXPECT_THAT(dead_ends(rating), testing::EndsWith("% stuck"));
    EXPECT_THAT(rating_page({&rating, 1}),
                testing::AllOf(testing::HasSubstr("<td>stuck<td>"), testing::HasSubstr("<td>X (7)<td>")));
}

TEST(Rating, TellsTheWaysOfLosingApart) {
    const auto games_of = [](const std::string& text) {
        return rate(parse_level(text, "a.toml"), {{Bot::greedy}}, 10).results[0];
    };
    const Results short_of_moves = games_of("moves = 2\ngoal = { score = 10, collect = { R = 500 } }");
    EXPECT_EQ(short_of_moves.lost(Loss::out_of_moves), 10);
    EXPECT_EQ(short_of_moves.short_of_score().games, 0);
    EXPECT_EQ(short_of_moves.short_of_target(0).games, 10);
    EXPECT_THAT(short_of_moves.short_of_target(0).mean_left(), testing::AllOf(testing::Gt(480), testing::Lt(500)));
    EXPECT_EQ(games_of("seconds = 4\ngoal.score = 100000").lost(Loss::out_of_time), 10);
    EXPECT_EQ(games_of("specials = []\ngoal.score = 100000000").lost(Loss::stopped), 10);

    const auto with_corner = [](const std::string& block) {
        return "moves = 40\nboard = \"? ? ? ? ?\\n? ? ? ? ?\\n? ? ? ? ?\\n? ? ? ? ?\\n? ? ? ? " + block + "\"\n";
    };
    EXPECT_EQ(games_of(with_corner("W!2") + "specials = []\ngoal.score = 9000").lost(Loss::counted_down), 10);
    // Greedy clears the last growth long before enough have spread.
    EXPECT_GT(games_of(with_corner("%") + "colors = 4\ngoal.collect = { '%' = 90 }").lost(Loss::goal_out_of_reach), 5);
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

TEST(Campaign, CanBeWonAndGetsHarderInSmallSteps) {
    // From here on, the levels have the mechanics of rules version 2, and the curve starts over to teach them.
    constexpr std::size_t second_half = 40;
    std::vector<LevelFile> levels = load_levels();
    std::erase_if(levels, [](const LevelFile& file) { return !file.in_campaign; });
    ASSERT_EQ(levels.size(), 2 * second_half);
    std::array<double, 8> greedy_by_ten{};
    double greedy_before = 1;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const Results greedy = rate(levels[i], {{Bot::greedy}}, 200).results[0];
        const Results planner = rate(levels[i], {{Bot::planner}}, i < second_half ? 60 : 40).results[0];
        EXPECT_GE(planner.interval().low, 0.25) << levels[i].id;
        EXPECT_GE(planner.win_rate(), greedy.win_rate()) << levels[i].id;
        EXPECT_LE(greedy.lost(Loss::stuck), 2) << levels[i].id;
        EXPECT_FALSE(levels[i].look.tip.empty()) << levels[i].id;
        if (i != second_half) {
            EXPECT_NEAR(greedy.win_rate(), greedy_before, 0.2) << levels[i].id << " is a step in the curve";
        }
        greedy_before = greedy.win_rate();
        greedy_by_ten[i / 10] += greedy.win_rate() / 10;
    }
    for (const std::size_t ten : {1, 2, 3, 5, 6, 7})
        EXPECT_LT(greedy_by_ten[ten], greedy_by_ten[ten - 1] - 0.03) << ten;
}

}  // namespace
}  // namespace match3::tools
