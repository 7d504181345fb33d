#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "tests/unit/core/drawn_game.hpp"

namespace match3 {
namespace {

int count_of(const DrawnGame& game, char mark) {
    int count = 0;
    for (const std::string& row : game.board()) count += static_cast<int>(std::ranges::count(row, mark));
    return count;
}

TEST(Jelly, LosesOneLayerUnderEachClearedPieceAndStaysWhereItIs) {
    DrawnGame game({"B~ Y  B~  Y",  //
                    "R~ G~ R~~ R",  //
                    "Y  B  Y   B"},
                   quiet);
    game.play({0, 1}, {1, 1});
    EXPECT_EQ(game.after_falling(), drawing({"B~ _ _~ _",  //
                                             "G~ Y B~ Y",  //
                                             "Y  B Y  B"}));
}

TEST(Jelly, IsShieldedByACrateAndByALock) {
    DrawnGame game({"R G   [R]~ R",  //
                    "Y X1~ Y    B",  //
                    "B Y   B    Y"},
                   quiet);
    game.play({0, 0}, {1, 0});
    EXPECT_EQ(game.after_clearing(), drawing({"G _  R~ _",  //
                                              "Y _~ Y  B",  //
                                              "B Y  B  Y"}));
}

TEST(Lock, HoldsItsPieceUntilItIsMatched) {
    DrawnGame game({"B Y [G] Y",  //
                    "R G [R] R",  //
                    "Y B Y   B"},
                   quiet);
    EXPECT_EQ(game.answer({2, 0}, {1, 0}), "not_swappable");
    game.play({0, 1}, {1, 1});
    EXPECT_EQ(game.diff().waves[0].points, 20);
    EXPECT_EQ(game.after_falling(), drawing({"B _ [G] _",  //
                                             "G Y R   Y",  //
                                             "Y B Y   B"}));
}

TEST(Lock, LetsPiecesFallPastItAndKeepsItsSpecialFromFiring) {
    DrawnGame game({"B Y   B    Y",  //
                    "Y [B] Y    B",  //
                    "R G   [R|] R"},
                   quiet);
    game.play({0, 2}, {1, 2});
    EXPECT_EQ(game.after_falling(), drawing({"B _   B  _",  //
                                             "Y [B] Y  Y",  //
                                             "G Y   R| B"}));
}

TEST(Lock, PassesTheNewSpecialToACellThatWasCleared) {
    DrawnGame game({"B G B   R B",  //
                    "Y B Y   G Y",  //
                    "G R [R] B R",  //
                    "B Y B   R B"},
                   "specials = ['line']");
    game.play({3, 3}, {3, 2});
    EXPECT_EQ(game.after_clearing()[2], "G _ R R| _");
}

TEST(Growth, TakesOnePieceBesideItAfterAMoveThatClearsNone) {
    std::set<Rows> outcomes;
    for (int seed = 0; seed < 20; ++seed) {
        DrawnGame game({"R G   R R",  //
                        "Y B   Y B",  //
                        "B Y   B G",  //
                        "G [B] % B",  //
                        "Y G   Y* G"},
                       quiet + "moves = 1\ngoal.score = 500", seed);
        game.play({0, 0}, {1, 0});
        ASSERT_EQ(game.diff().aftermath.value().changed.size(), 1);
        const Rows board = game.board();
        outcomes.insert({board[2], board[3], board[4]});
    }
    EXPECT_EQ(outcomes, (std::set<Rows>{{"B Y % G", "G [B] % B", "Y G Y* G"}, {"B Y B G", "G [B] % %", "Y G Y* G"}}));
}

TEST(Growth, RestsAfterAMoveThatClearsSomeOfIt) {
    DrawnGame game({"R G R R",  //
                    "Y B % B",  //
                    "B Y B Y",  //
                    "% B Y B"},
                   quiet);
    game.play({0, 0}, {1, 0});
    EXPECT_EQ(count_of(game, '%'), 1);
    EXPECT_EQ(game.diff().aftermath, std::nullopt);
}

TEST(CountdownPiece, GoesDownWithEachMoveAndLosesTheGameAtZero) {
    DrawnGame game({"R G R   R",  //
                    "P O P   P",  //
                    "Y B Y!2 B"},
                   quiet);
    game.play({0, 0}, {1, 0});
    EXPECT_EQ(game.board()[2], "Y B Y!1 B");
    EXPECT_EQ(game.state(), "playing");
    game.play({0, 1}, {1, 1});
    EXPECT_EQ(game.board()[2], "Y B Y!0 B");
    EXPECT_EQ(game.state(), "counted_down, lost");
}

TEST(CountdownPiece, IsMatchedLikeAnyOtherAndSparesTheMoveThatWins) {
    const Rows board{"R G R!1 R", "P O P P", "Y B Y!1 B"};
    for (const auto& [goal, state] : {std::pair("goal.collect.R = 3", "goal_reached, won"),
                                      std::pair("moves = 1\ngoal.score = 30", "out_of_moves, won"),
                                      std::pair("moves = 2\ngoal.score = 30", "counted_down, lost")}) {
        DrawnGame game(board, quiet + goal);
        game.play({0, 0}, {1, 0});
        EXPECT_EQ(count_of(game, '!'), 1);
        EXPECT_EQ(game.state(), state);
    }
}

TEST(Ingredient, LeavesInAWaveOfItsOwnOnceItRestsOnAnExit) {
    DrawnGame game({"B $ B Y",  //
                    "Y $ Y B",  //
                    "R G R R"},
                   quiet + "goal.ingredients = true");
    EXPECT_EQ(game.board()[2], "R= G= R= R=");
    EXPECT_EQ(game.play({0, 2}, {1, 2}).points, 30 + 2 * 100 + 3 * 100);
    EXPECT_EQ(game.diff().waves.at(1).cleared, (std::vector<Position>{{1, 2}}));
    EXPECT_EQ(game.state(), "goal_reached, won");
}

TEST(Ingredient, SurvivesALineAndStaysOnACellThatIsNoExit) {
    DrawnGame game({"B= $ B  Y",  //
                    "Y  B Y  B",  //
                    "G  R R| G",  //
                    "R  Y $  B"},
                   quiet);
    game.play({0, 3}, {0, 2});
    EXPECT_EQ(game.after_clearing(), drawing({"B= $ _ Y",  //
                                              "Y  B _ B",  //
                                              "_  _ _ G",  //
                                              "G  Y $ B"}));
}

TEST(Spawn, FollowsItsWeightsAndLeavesTheDealEven) {
    std::map<std::string, int> entered;
    std::map<std::string, int> dealt;
    for (int seed = 0; seed < 100; ++seed) {
        DrawnGame game({}, "specials = []\ncolors = 5\nspawn = { R = 300, G = 0, W = 100 }", seed);
        const Grid grid = game.game().board(0).grid();
        for (int i = 0; i < grid.size(); ++i) ++dealt[token(game.game().level(), grid[i])];
        for (int move = 0; move < 20; ++move) {
            game.play_any();
            for (const Wave& wave : game.diff().waves) {
                for (const Placement& piece : wave.entered) ++entered[token(game.game().level(), piece.cell)];
            }
        }
    }
    EXPECT_EQ(entered.size(), 5);
    EXPECT_EQ(dealt.size(), 5);
    for (const char* color : {"B", "Y", "P", "W"}) {
        EXPECT_NEAR(entered["R"] / double(entered[color]), 3, 0.3) << color;
        EXPECT_NEAR(dealt["R"] / double(dealt[color]), 1, 0.15) << color;
    }
}

TEST(Spawn, StopsAtItsLimitAndGoesOnOnceOneHasLeft) {
    DrawnGame game({}, "goal.ingredients = 5\nspawn = { '$' = { weight = 1000, most = 2 } }");
    int most = 0;
    while (game.state() == "playing") {
        game.play_any();
        most = std::max(most, count_of(game, '$'));
    }
    EXPECT_EQ(most, 2);
    EXPECT_EQ(game.state(), "goal_reached, won");
}

}  // namespace
}  // namespace match3
