#include <gtest/gtest.h>

#include <set>

#include "tests/unit/core/drawn_game.hpp"

// clang-format off
namespace match3 {
namespace {

/// The top row once the swap has completed a run of five in it.
std::string left_by_five(const std::string& specials) {
    DrawnGame game({"R R G R R",
                    "# # R # #",
                    "# # # # #"}, "specials = " + specials);
    game.play({2, 1}, {2, 0});
    return game.after_clearing()[0];
}

/// Matches a flyer, which has the green piece and the three blocks on the right to choose from.
DrawnGame flyer_sent_at(const std::string& a, const std::string& b, const std::string& c, int seed = 0) {
    DrawnGame game({"# B  # # " + a,
                    "R R^ G # " + b,
                    "# P  R # " + c}, "blocks.K = { color = 'W', points = 25 }", seed);
    game.play({2, 2}, {2, 1});
    return game;
}

/// What is cleared when `from` is swapped onto `to`, in the middle. The crates draw the first flyers.
Rows combined(const std::string& from, const std::string& to) {
    DrawnGame game({"R Y P O B Y X1",
                    "P O B Y P O B",
                    "B Y P O B Y P",
                    "P O " + from + " " + to + " P O B",
                    "B Y P O B Y P",
                    "P O B Y P O B",
                    "B Y P O B R Y"}, "");
    game.play({2, 3}, {3, 3});
    return game.cleared();
}

TEST(Making, AGroupLeavesTheFirstSpecialThatTheLevelLists) {
    EXPECT_EQ(left_by_five("['line', 'bomb']"), "_ _ @ _ _");
    EXPECT_EQ(left_by_five("['line', 'blast']"), "_ _ R| _ _");
    EXPECT_EQ(left_by_five("['blast', 'flyer']"), "_ _ _ _ _");
}

TEST(Making, CrossingRunsLeaveABlast) {
    DrawnGame game({"R # #",
                    "R # #",
                    "G R R",
                    "R # #"}, "");
    game.play({0, 3}, {0, 2});
    EXPECT_EQ(game.after_clearing(), drawing({"_  # #",
                                              "_  # #",
                                              "R* _ _",
                                              "G  # #"}));
}

TEST(Making, ASquareLeavesAFlyerInTheSwappedCell) {
    const Rows board{"R R B",
                     "R G R",
                     "G B G"};
    DrawnGame game(board, "specials = ['flyer']");
    game.play({2, 1}, {1, 1});
    EXPECT_EQ(game.after_clearing(), drawing({"_ _  B",
                                              "_ R^ G",
                                              "G B  G"}));
    EXPECT_EQ(DrawnGame(board, "specials = ['line', 'blast', 'bomb']").answer({2, 1}, {1, 1}), "no_match");
}

TEST(Making, ASquareInACascadeLeavesAFlyerInItsFirstCell) {
    DrawnGame game({"R G R",
                    "G R Y",
                    "B Y B"}, "refill = ['G', 'G', 'W']");
    game.play({1, 1}, {1, 0});
    const Placement made = game.diff().waves.at(1).made.at(0);
    EXPECT_EQ(made.at, (Position{0, 0}));
    EXPECT_EQ(token(game.game().level(), made.cell), "G^");
}

TEST(Firing, SpecialsThatReachEachOtherFireAndScoreOnce) {
    DrawnGame game({"R- G R B* Y",
                    "B  R Y G| P",
                    "G  Y B O  Y"});
    game.play({1, 1}, {1, 0});
    EXPECT_EQ(game.cleared(), (Rows{"xxxxx",
                                    "..xxx",
                                    "...x."}));
    EXPECT_EQ(game.diff().waves[0].points, 90);
}

TEST(Firing, ACrateLosesOneLayerHoweverOftenItIsHit) {
    DrawnGame game({"R- G R  X3 #",
                    "X1 R X2 X1 B",
                    "G  Y B  O  Y"});
    game.play({1, 1}, {1, 0});
    EXPECT_EQ(game.after_clearing(), drawing({"_ _ _  X2 #",
                                              "_ G X1 X1 B",
                                              "G Y B  O  Y"}));
}

TEST(Firing, ASpecialWithLayersFiresWhenHitFromBeside) {
    DrawnGame game({"R G R K",
                    "B R Y P",
                    "G Y B O"}, "blocks.K = { rules = [], layers = 2, areas = [[0, 1, 0, 2]] }");
    game.play({1, 1}, {1, 0});
    EXPECT_EQ(game.after_clearing(), drawing({"_ _ _ K1",
                                              "B G Y _",
                                              "G Y B _"}));
}

TEST(Firing, ABombTakesTheCommonestColorNotCountingTheMatch) {
    DrawnGame game({"R- G R @",
                    "Y  R B R",
                    "B  Y R O"});
    game.play({1, 1}, {1, 0});
    // Red, blue and yellow have two each outside the match, and red comes first.
    EXPECT_EQ(game.cleared(), (Rows{"xxxx",
                                    "...x",
                                    "..x."}));
}

TEST(Flyer, HitsTheCellsBesideItAndTheBlockWorthMost) {
    EXPECT_EQ(flyer_sent_at("Y", "K", "O").after_clearing(), drawing({"# _ # # Y",
                                                                      "_ _ _ # _",
                                                                      "# _ G # O"}));
}

TEST(Flyer, PrefersLayersToPoints) {
    EXPECT_EQ(flyer_sent_at("K", "X2", "O").after_clearing(), drawing({"# _ # # K",
                                                                       "_ _ _ # X1",
                                                                       "# _ G # O"}));
}

TEST(Flyer, PrefersASpecialAndSetsItOff) {
    EXPECT_EQ(flyer_sent_at("K", "X2", "O-").after_clearing(), drawing({"# _ # # K",
                                                                        "_ _ _ # X2",
                                                                        "# _ _ # _"}));
}

TEST(Flyer, BreaksTiesByTheSeed) {
    std::set<Rows> outcomes;
    for (int seed = 0; seed < 40; ++seed) outcomes.insert(flyer_sent_at("Y", "O", "C", seed).cleared());
    EXPECT_EQ(outcomes.size(), 4);
}

TEST(Combination, OfTwoFlyersSendsThree) {
    DrawnGame game({"# # B  # X1",
                    "# R^ G^ Y #",
                    "P # O  # X1",
                    "Y B #  # X1"}, "");
    game.play({1, 1}, {2, 1});
    EXPECT_EQ(game.cleared(), (Rows{"..x.x",
                                    ".xxx.",
                                    "..x.x",
                                    "....x"}));
}

TEST(Combination, AFlyerCarriesALineToItsTarget) {
    const Rows expected{"xxxxxxx",
                        ".......",
                        "...x...",
                        "..xxx..",
                        "...x...",
                        ".......",
                        "......."};
    EXPECT_EQ(combined("R^", "G-"), expected);
    EXPECT_EQ(combined("G-", "R^"), expected);
}

TEST(Combination, AFlyerCarriesABlastToItsTarget) {
    EXPECT_EQ(combined("R^", "G*"), (Rows{".....xx",
                                          ".....xx",
                                          "...x...",
                                          "..xxx..",
                                          "...x...",
                                          ".......",
                                          "......."}));
}

TEST(Combination, ABombTurnsAFlyersColorIntoFlyers) {
    DrawnGame game({"R B  # # X1",
                    "Y #  # # O",
                    "# R^ @ G P",
                    "B O  Y # X1"}, "");
    game.play({1, 2}, {2, 2});
    EXPECT_EQ(game.cleared(), (Rows{"xx..x",
                                    "x....",
                                    ".xxx.",
                                    "..x.x"}));
}

TEST(Combination, OfTwoLinesHitsTheRowAndTheColumn) {
    EXPECT_EQ(combined("R-", "G-"), (Rows{"...x...",
                                          "...x...",
                                          "...x...",
                                          "xxxxxxx",
                                          "...x...",
                                          "...x...",
                                          "...x..."}));
}

TEST(Combination, OfALineAndABlastHitsThreeRowsAndColumns) {
    EXPECT_EQ(combined("R*", "G|"), (Rows{"..xxx..",
                                          "..xxx..",
                                          "xxxxxxx",
                                          "xxxxxxx",
                                          "xxxxxxx",
                                          "..xxx..",
                                          "..xxx.."}));
}

TEST(Combination, OfTwoBlastsHitsFiveByFive) {
    EXPECT_EQ(combined("R*", "G*"), (Rows{".......",
                                          ".xxxxx.",
                                          ".xxxxx.",
                                          ".xxxxx.",
                                          ".xxxxx.",
                                          ".xxxxx.",
                                          "......."}));
}

TEST(Combination, OfTwoBombsHitsEveryCell) {
    EXPECT_EQ(combined("@", "@"), Rows(7, "xxxxxxx"));
}

TEST(Combination, ABombClearsAPiecesColorAndHitsTheCratesBesideIt) {
    DrawnGame game({"@ R G  B",
                    "Y B X2 R",
                    "R G Y  X1"});
    game.play({0, 0}, {1, 0});
    EXPECT_EQ(game.after_clearing(), drawing({"_ _ G  B",
                                              "Y B X1 _",
                                              "_ G Y  _"}));
}

TEST(Combination, ABombFiresALinesColorAsRowsAndColumnsByTurns) {
    EXPECT_EQ(combined("R-", "@"), (Rows{"xxxxxxx",
                                         ".....x.",
                                         ".....x.",
                                         "xxxxxxx",
                                         ".....x.",
                                         ".....x.",
                                         ".....x."}));
}

TEST(Combination, ABombFiresABlastsColorAsBlasts) {
    EXPECT_EQ(combined("R*", "@"), (Rows{"xx.....",
                                         "xx.....",
                                         "..xxx..",
                                         "..xxx..",
                                         "..xxx..",
                                         "....xxx",
                                         "....xxx"}));
}

}  // namespace
}  // namespace match3
