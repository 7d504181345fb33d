// What rules version 2 adds to blocks, cells and games. How blocks fall in it is in paths_test.cpp.

#include <gmock/gmock.h>

#include <set>

#include "tests/unit/core/drawn_game.hpp"

namespace match3 {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

const std::string with_boosters = quiet + "boosters = { hammer = 9, row = 2, column = 2 }\n";

Input aim(Booster booster, Position at) {
    return {.what = Boost(booster, {at, {}})};
}

/// Swapping 2,1 and 3,1 matches the first three cells of the second row in red.
Rows over(const Rows& lower) {
    Rows board{"G B Y P", "R R G R"};
    board.insert(board.end(), lower.begin(), lower.end());
    return board;
}

Rows below_the_match(DrawnGame& game) {
    game.play({2, 1}, {3, 1});
    const Rows board = game.after_clearing();
    return {board.begin() + 2, board.end()};
}

int count_of(const DrawnGame& game, const std::string& token) {
    const Grid grid = game.game().board(0).grid();
    int count = 0;
    for (int i = 0; i < grid.size(); ++i) count += int{match3::token(game.game().level(), grid[i]) == token};
    return count;
}

TEST(Covers, AMatchBesideTakesALayerOffThoseOverWhatCannotMatch) {
    DrawnGame game(over({"B+ICE2 [X2] Y+LOCK2 P", "Y P B G"}), quiet);
    EXPECT_THAT(below_the_match(game), ElementsAre("B+ICE X2 Y+LOCK2 P", "Y P B G"));
}

TEST(Covers, AHiddenBlockMatchesOnlyOnceItIsFree) {
    DrawnGame game(over({"Y P B G", "B B+ICE B Y"}), with_boosters);
    game.play(aim(Booster::hammer, {1, 3}));
    EXPECT_TRUE(game.diff().waves.at(0).cleared.empty());
    EXPECT_THAT(game.diff().waves.at(1).cleared, ElementsAre(Position{0, 3}, Position{1, 3}, Position{2, 3}));
}

TEST(Covers, HoldAnIngredientUntilTheyAreGone) {
    DrawnGame game(over({"Y P B $+ICE", "B Y P G"}), with_boosters + "goal = { ingredients = 1, covers = true }");
    game.play(aim(Booster::hammer, {3, 3}));
    EXPECT_EQ(game.after_falling()[2], "Y P B $+ICE");
    game.play(aim(Booster::hammer, {3, 2}));
    game.play(aim(Booster::hammer, {3, 3}));
    EXPECT_EQ(game.state(), "goal_reached, won");
}

TEST(LargeBlocks, LoseOneLayerInAWaveAndCountOnce) {
    DrawnGame game(over({"BOX2 BOX2 BOX1 BOX1", "BOX2 BOX2 BOX1 BOX1"}), quiet + "goal = { collect = { BOX = true } }");
    EXPECT_THAT(below_the_match(game), ElementsAre("BOX1 BOX1 _ _", "BOX1 BOX1 _ _"));
    EXPECT_EQ(game.diff().waves[0].points, 30 + 40);
    EXPECT_THAT(game.diff().waves[0].collected, ElementsAre(1));
}

TEST(GuardedBlocks, TakeOnlyTheirColorOrOnlySpecials) {
    const std::string strict = "blocks.S = { layers = 2, hit_by = 'R' }\n";
    DrawnGame game(over({"XR2 XB2 X*2 S2", "Y P B G"}), with_boosters + strict);
    EXPECT_EQ(game.answer(aim(Booster::hammer, {3, 2})), "no_effect");
    EXPECT_EQ(below_the_match(game)[0], "XR1 XB2 X*2 S2");
    game.play(aim(Booster::row, {0, 2}));
    EXPECT_EQ(game.after_clearing()[2], "_ XB1 X*1 S2");
}

TEST(Generators, GiveToTheGoalOrPutAPieceBesideThemAndLast) {
    DrawnGame game(over({"MAIL Y NEST P", "Y P B G"}), quiet + "goal = { collect = { LETTER = 2 } }");
    game.play({2, 1}, {3, 1});
    EXPECT_EQ(game.after_clearing(), drawing({"G B Y P", "_ _ EGG G", "MAIL Y NEST P", "Y P B G"}));
    EXPECT_THAT(game.diff().waves[0].emitted, ElementsAre(Movement{{0, 2}, {0, 2}}, Movement{{2, 2}, {2, 1}}));
    EXPECT_EQ(game.standing().targets_left[0], 1);
}

TEST(Floors, ACarpetSpreadsOverAMatchThatIsPartlyOnIt) {
    DrawnGame game({"G B Y P", "R+CARPET R~ G R", "Y P B G"}, quiet + "goal = { collect = { CARPET = true } }");
    EXPECT_EQ(game.standing().targets_left[0], 11);
    game.play({2, 1}, {3, 1});
    EXPECT_EQ(game.after_clearing()[1], "_+CARPET _ _+CARPET G");
    EXPECT_EQ(game.standing().targets_left[0], 10);
}

TEST(Floors, ASpecialOnACarpetSpreadsItAndABoosterAloneDoesNot) {
    DrawnGame game(over({"Y+CARPET P B G", "B-+CARPET Y P Y"}), with_boosters);
    game.play(aim(Booster::row, {0, 2}));
    EXPECT_EQ(game.after_clearing()[2], "_+CARPET _ _ _");
    game.play(aim(Booster::hammer, {0, 3}));
    EXPECT_EQ(game.after_clearing()[3], "_+CARPET _+CARPET _+CARPET _+CARPET");
}

TEST(Floors, AllOfTheMossIsNotMetWhileSomeIsLeft) {
    DrawnGame game(over({"Y P B G", "B+MOSS+| Y P Y"}), with_boosters + "goal = { collect = { MOSS = true } }");
    game.play({2, 1}, {3, 1});
    EXPECT_THAT(game.board()[2].substr(1), testing::StartsWith("+MOSS "));
    EXPECT_EQ(game.standing().targets_left[0], 2);
    game.play(aim(Booster::hammer, {0, 2}));
    EXPECT_EQ(game.state(), "playing");
    game.play(aim(Booster::hammer, {0, 3}));
    EXPECT_EQ(game.state(), "goal_reached, won");
}

TEST(Treasures, AreFoundWithTheLastLayerOverThem) {
    DrawnGame game({"G B Y P", "R~+T1 R~+T1 G+GRASS+T2 R+GRASS+T2", "Y P B G"}, quiet + "goal = { treasures = true }");
    game.play({2, 1}, {3, 1});
    EXPECT_THAT(game.diff().waves[0].found, ElementsAre(0));
    EXPECT_EQ(game.standing().targets_left[0], 1);
}

TEST(Taps, FireASpecialForAMoveAndNothingElse) {
    DrawnGame game(over({"Y - B [|]", "B Y P Y"}), quiet + "moves = 5");
    EXPECT_EQ(game.answer({.what = tap({0, 2})}), "not_adjacent");
    EXPECT_EQ(game.answer({.what = tap({3, 2})}), "not_adjacent");
    EXPECT_THAT(game.game().legal(0).list(), testing::Contains(tap({1, 2})));
    game.play({.what = tap({1, 2})});
    EXPECT_EQ(game.after_clearing()[2], "_ _ _ |");
    EXPECT_EQ(game.standing().moves_left, 4);
}

TEST(Taps, ASwapFiresTheSpecialWhereItArrivesBesideAnyMatch) {
    DrawnGame game({"G B Y P", "R R | R", "Y P B G"}, quiet);
    game.play({2, 1}, {3, 1});
    EXPECT_EQ(game.cleared(), Rows({"...x", "xxxx", "...x"}));
}

TEST(Taps, ABombTurnsTheCommonestColorIntoTheOtherSpecial) {
    DrawnGame game({"G B Y P", "P Y B G", "@ | O Y"}, quiet);
    game.play({0, 2}, {1, 2});
    // Yellow at 2,0 and 1,1 fire along their rows, and at 3,2 along its column.
    EXPECT_EQ(game.cleared(), Rows({"xxxx", "xxxx", "xx.x"}));
}

TEST(Taps, AreWhatMatchesMakeInALevelThatAsks) {
    DrawnGame game({"G B R P", "R R G R", "Y P B G"}, "tap = true");
    game.play({2, 0}, {2, 1});
    EXPECT_EQ(game.after_clearing()[1], "_ _ | _");
}

TEST(TheDeal, HasItsOwnColorsLeavesCellsEmptyAndColorsDrawnSpecials) {
    std::set<std::string> blasts;
    for (int seed = 0; seed < 20; ++seed) {
        const DrawnGame game({"? ? ? ?", "? ?* ? ?", "? ? ? _", "? ? ? ?"}, "deal = ['C', 'W', 'R']", seed);
        EXPECT_EQ(count_of(game, "C") + count_of(game, "W") + count_of(game, "R"), 14);
        EXPECT_EQ(count_of(game, "_"), 1);
        blasts.insert(token(game.game().level(), game.game().board(0).cell({1, 1})));
    }
    EXPECT_THAT(blasts, ElementsAre("C*", "R*", "W*"));
}

TEST(TheFinale, TurnsTheMovesLeftIntoSpecialsThatScore) {
    DrawnGame game({}, "moves = 6\nfinale = true\ngoal = { collect = { R = 1 } }\nboosters.row = 9");
    while (!game.game().ending()) game.play(aim(Booster::row, {0, static_cast<int>(game.game().number(0))}));
    const Diff& diff = game.diff();
    EXPECT_EQ(diff.finale.at(0).changed.size(), 6);
    std::uint32_t points = 0;
    for (const Wave& wave : diff.finale) points += wave.points;
    EXPECT_GE(points, 6 * 10);
    EXPECT_GE(game.standing().score, points + diff.bonus);
    EXPECT_TRUE(game.game().board(0).with_trait(trait::special).empty());
    EXPECT_EQ(game.state(), "goal_reached, won");
}

TEST(Grants, NeedVersion2AndStayWithinTheirLimit) {
    const Input grant{.what = Grant{Booster::column, max_boosters}};
    EXPECT_EQ(DrawnGame({}).answer(grant), "no_effect");
    DrawnGame game({}, "", 0, {.takes_grants = true});
    EXPECT_EQ(game.answer(aim(Booster::column, {0, 0})), "no_booster");
    for (int i = 0; i < 10; ++i) game.play(grant);
    EXPECT_EQ(game.answer(grant), "no_effect");
    game.play(aim(Booster::column, {3, 5}));
    EXPECT_EQ(game.cleared(), Rows(8, "...x...."));
    EXPECT_EQ(game.standing().boosters[Booster::column], 989);
}

TEST(ExtraMoves, CanBeUsedWithNoMovesLeftOnlyInVersion2) {
    const std::string keys = "moves = 1\ngoal = { score = 100000 }\nboosters = { extra_moves = 1, hammer = 1 }\n";
    DrawnGame first({}, keys);
    first.play_any();
    EXPECT_EQ(first.state(), "out_of_moves, lost");

    DrawnGame game({}, keys + "rules_version = 2");
    game.play_any(1s);
    EXPECT_EQ(game.game().deadline(), 121s);
    EXPECT_EQ(game.answer({0, 2s, Continue{5}}), "no_offer");
    EXPECT_EQ(game.answer({0, 2s, Boost(Booster::hammer)}), "out_of_moves");
    game.play({0, 2s, Boost(Booster::extra_moves)});
    EXPECT_EQ(game.game().deadline(), std::nullopt);
    for (int i = 0; i < 5; ++i) game.play_any(3s);
    EXPECT_EQ(game.state(), "out_of_moves, lost");
}

}  // namespace
}  // namespace match3
