#include <gtest/gtest.h>

#include <algorithm>

#include "tests/unit/core/drawn_game.hpp"

// clang-format off
namespace match3 {
namespace {

const Rows with_hole_and_stone{"R G R .",
                               "B R Y #",
                               "G Y B G"};

/// Swapping 1,0 and 1,1 clears the top row, where the listed pieces then enter.
DrawnGame refilled_with(const std::string& columns, const std::string& keys = "") {
    return DrawnGame({"R G R",
                      "B R Y",
                      "G Y B"}, "specials = []\nrefill = [" + columns + "]\n" + keys);
}

/// Refills that fill the top row with a match this many times, and then leave a legal swap.
std::string matching_rows(int count) {
    std::string column = "'";
    for (int i = 0; i < count; ++i) column += i % 2 == 0 ? "O " : "P ";
    return column + "G', " + column + "W', " + column + "C'";
}

std::string sorted_pieces(const Rows& board) {
    std::string pieces = board[0] + board[1] + board[2];
    std::erase(pieces, ' ');
    std::ranges::sort(pieces);
    return pieces;
}

TEST(Swap, IsRefusedForEachOfFiveReasonsAndChangesNothing) {
    DrawnGame game(with_hole_and_stone);
    EXPECT_EQ(game.answer({3, 2}, {4, 2}), "out_of_bounds");
    EXPECT_EQ(game.answer({0, -1}, {0, 0}), "out_of_bounds");
    EXPECT_EQ(game.answer({1, 1}, {1, 1}), "not_adjacent");
    EXPECT_EQ(game.answer({0, 0}, {1, 1}), "not_adjacent");
    EXPECT_EQ(game.answer({2, 0}, {3, 0}), "not_swappable");
    EXPECT_EQ(game.answer({3, 1}, {3, 2}), "not_swappable");
    EXPECT_EQ(game.answer({0, 1}, {0, 2}), "no_match");
    EXPECT_EQ(game.board(), with_hole_and_stone);
    EXPECT_EQ(game.game().standing(0).moves, 0);
    EXPECT_EQ(game.game().number(0), 0);

    ASSERT_EQ(game.answer({.what = Action::resign}), "accepted");
    EXPECT_EQ(game.answer({1, 0}, {1, 1}), "game_over");
}

TEST(Swap, GetsTheFirstRefusalThatApplies) {
    DrawnGame game(with_hole_and_stone);
    const Position hole{3, 0};
    EXPECT_EQ(game.answer(hole, {3, 1}), "not_swappable");
    EXPECT_EQ(game.answer(hole, {0, 0}), "not_adjacent");
    EXPECT_EQ(game.answer(hole, {INT32_MIN, INT32_MAX}), "out_of_bounds");
    ASSERT_EQ(game.answer({.what = Action::resign}), "accepted");
    EXPECT_EQ(game.answer(hole, {INT32_MIN, INT32_MAX}), "game_over");
}

TEST(Swap, CostsOneMoveInEitherDirection) {
    DrawnGame down(with_hole_and_stone);
    DrawnGame up(with_hole_and_stone);
    down.play({1, 0}, {1, 1});
    up.play({1, 1}, {1, 0});
    EXPECT_EQ(down.board(), up.board());
    EXPECT_EQ(down.game().standing(0).moves, 1);
    EXPECT_EQ(down.game().number(0), 1);
}

TEST(Wave, ClearsAndScoresTheCellOfTwoCrossingRunsOnce) {
    DrawnGame game({"R G B",
                    "R B Y",
                    "G R R",
                    "R Y B"});
    game.play({0, 3}, {0, 2});
    EXPECT_EQ(game.after_clearing(), drawing({"_ G B",
                                              "_ B Y",
                                              "_ _ _",
                                              "G Y B"}));
    EXPECT_EQ(game.diff().waves[0].points, 50);
}

TEST(Wave, ScoresTenTimesItsPiecesTimesItsNumber) {
    DrawnGame game = refilled_with(matching_rows(2));
    const Outcome outcome = game.play({1, 0}, {1, 1});
    EXPECT_EQ(outcome.waves, 3);
    EXPECT_EQ(outcome.points, 30 + 60 + 90);
    EXPECT_EQ(game.diff().waves[2].points, 90);
    EXPECT_EQ(game.game().standing(0).score, 180);
}

TEST(Wave, ScoresABlockAtItsOwnPoints) {
    DrawnGame game({"K G R",
                    "B R Y",
                    "G Y B"}, "blocks.K = { color = 'R', points = 25 }");
    game.play({1, 0}, {1, 1});
    EXPECT_EQ(game.diff().waves[0].points, 45);
}

TEST(Gravity, PiecesFallThroughHolesAndStones) {
    DrawnGame game({"G B Y",
                    "# Y .",
                    "B . G",
                    "R G R",
                    "Y R B"});
    game.play({1, 4}, {1, 3});
    EXPECT_EQ(game.after_falling(), drawing({"_ _ _",
                                             "# B .",
                                             "G . Y",
                                             "B Y G",
                                             "Y G B"}));
}

TEST(Gravity, TheFirstNewPieceLandsLowest) {
    DrawnGame game({"Y G B",
                    ". B Y",
                    "R Y G",
                    "R G B",
                    "G R Y"}, "moves = 1\nrefill = ['O P C', '', '']");
    game.play({1, 4}, {0, 4});
    EXPECT_EQ(game.board(), drawing({"C G B",
                                     ". B Y",
                                     "P Y G",
                                     "O G B",
                                     "Y G Y"}));
}

TEST(Gravity, PiecesThatLineUpWhileFallingDoNotMatch) {
    DrawnGame game({"G B Y",
                    "R G G",
                    "R Y B",
                    "B R Y"}, "moves = 1\nrefill = ['O P C', '', '']");
    EXPECT_EQ(game.play({1, 3}, {0, 3}).waves, 1);
    EXPECT_EQ(game.board(), drawing({"C B Y",
                                     "P G G",
                                     "O Y B",
                                     "G B Y"}));
}

TEST(Profile, EachOfTheEightMixesOfFlagsDoesWhatItSays) {
    for (int mix = 0; mix < 8; ++mix) {
        const bool swaps = (mix & 1) != 0;
        const bool matches = (mix & 2) != 0;
        const bool falls = (mix & 4) != 0;
        const std::string keys = std::string("specials = []\n[blocks.K]\nrules = [") + (swaps ? "'swap'," : "") +
                                 (falls ? "'fall'," : "") + (matches ? "'match']\ncolor = 'R'" : "]");
        SCOPED_TRACE(keys);
        const Rows above_a_run{"G K G",
                               "R G R",
                               "B R Y"};
        const Rows beside_a_pair{"K R B",
                                 "Y B R",
                                 "B G B"};
        EXPECT_EQ(DrawnGame(above_a_run, keys).answer({1, 0}, {1, 1}), swaps ? "accepted" : "not_swappable");
        EXPECT_EQ(DrawnGame(beside_a_pair, keys).answer({2, 0}, {2, 1}), matches ? "accepted" : "no_match");

        DrawnGame game(above_a_run, keys);
        game.play({1, 2}, {1, 1});
        EXPECT_EQ(game.after_falling(), falls ? drawing({"_ _ _", "G K G", "B G Y"})
                                              : drawing({"_ K _", "G _ G", "B G Y"}));
    }
}

TEST(Shuffle, MovesThePiecesOfADeadBoardAtNoCost) {
    DrawnGame game = refilled_with("'B', 'W', 'B'");
    EXPECT_TRUE(game.play({1, 0}, {1, 1}).shuffled);
    EXPECT_EQ(sorted_pieces(game.board()), "BBBBGGWYY");
    EXPECT_FALSE(game.game().legal(0).empty());
    EXPECT_EQ(game.game().standing(0).moves, 1);
    EXPECT_EQ(game.game().standing(0).score, 30);
}

TEST(Shuffle, GivesNewColorsWhereNoArrangementHasALegalSwap) {
    DrawnGame game = refilled_with("'C', 'W', 'C'", "colors = 3");
    EXPECT_TRUE(game.play({1, 0}, {1, 1}).shuffled);
    EXPECT_EQ(sorted_pieces(game.board()).find_first_not_of("RGB"), std::string::npos);
    EXPECT_FALSE(game.game().legal(0).empty());
}

TEST(Shuffle, LeavesALevelsOwnBlocksInPlace) {
    DrawnGame game = refilled_with("'K', 'W', 'B'", "blocks.K.color = 'B'");
    EXPECT_TRUE(game.play({1, 0}, {1, 1}).shuffled);
    EXPECT_EQ(game.board()[0][0], 'K');
}

TEST(Shuffle, DoesNotFollowTheLastMove) {
    DrawnGame game = refilled_with("'B', 'W', 'B'", "moves = 1");
    EXPECT_FALSE(game.play({1, 0}, {1, 1}).shuffled);
    EXPECT_EQ(game.board(), drawing({"B W B",
                                     "B G Y",
                                     "G Y B"}));
    EXPECT_TRUE(game.game().legal(0).empty());
    EXPECT_EQ(game.state(), "out_of_moves, won");
}

TEST(Shuffle, ThatFailsEndsTheGameAsStuck) {
    DrawnGame game({"R G R",
                    "# R #",
                    "# # #"}, "goal.score = 100\nrefill = ['K', 'K', 'K']\nblocks.K.rules = ['fall']");
    EXPECT_FALSE(game.play({1, 0}, {1, 1}).shuffled);
    EXPECT_EQ(game.board(), drawing({"K K K",
                                     "# G #",
                                     "# # #"}));
    EXPECT_EQ(game.state(), "stuck, lost");
}

TEST(WaveLimit, AMatchLeftAfterWave64IsShuffledAwayUnscored) {
    DrawnGame game = refilled_with(matching_rows(64));
    const Outcome outcome = game.play({1, 0}, {1, 1});
    EXPECT_EQ(outcome.waves, 64);
    EXPECT_EQ(outcome.points, 30 * (64 * 65 / 2));
    EXPECT_TRUE(outcome.shuffled);
    EXPECT_EQ(sorted_pieces(game.board()), "BBGGPPPYY");
    EXPECT_EQ(game.state(), "playing");
}

TEST(WaveLimit, ABoardThatSettlesInWave64IsLeftAlone) {
    const Outcome outcome = refilled_with(matching_rows(63)).play({1, 0}, {1, 1});
    EXPECT_EQ(outcome.waves, 64);
    EXPECT_FALSE(outcome.shuffled);
}

TEST(Settling, Takes200MsAnd400AWaveAnd600AShuffle) {
    const auto settled = [](const std::string& refills) {
        DrawnGame game = refilled_with(refills, "seconds = 60");
        game.play({1, 0}, {1, 1}, GameTime(1'000));
        return game.game().standing(0).settled.count();
    };
    EXPECT_EQ(settled(matching_rows(0)), 1'000 + 200 + 400);
    EXPECT_EQ(settled(matching_rows(2)), 1'000 + 200 + 3 * 400);
    EXPECT_EQ(settled("'B', 'W', 'B'"), 1'000 + 200 + 400 + 600);
}

}  // namespace
}  // namespace match3
