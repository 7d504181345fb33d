#include <gtest/gtest.h>

#include "tests/unit/core/drawn_game.hpp"

namespace match3 {
namespace {

using namespace std::chrono_literals;

Input boost(Booster booster, Position from = {}, Position to = {}) {
    return {.what = Boost(booster, {from, to})};
}

const Rows yard{"R G  R  R",  //
                "P X2 P  #",  //
                "Y Y  B- $",  //
                "B O  O  G"};

TEST(Boosters, AreThoseOfTheLevelPlusThoseOfTheGameAndCostNoMove) {
    Boosters granted;
    granted[Booster::extra_moves] = 1;
    DrawnGame game({}, "moves = 3\nboosters.extra_moves = 1", 0, {{granted}});
    EXPECT_EQ(game.answer(boost(Booster::hammer)), "no_booster");
    game.play(boost(Booster::extra_moves));
    game.play(boost(Booster::extra_moves));
    EXPECT_EQ(game.answer(boost(Booster::extra_moves)), "no_booster");
    EXPECT_EQ(std::tuple(game.standing().moves, game.standing().moves_left, game.game().number(0)),
              std::tuple(0U, 13U, 2U));
}

TEST(Boosters, ThatWouldDoNothingAreNotUsedUp) {
    DrawnGame game(yard, quiet + "boosters = { hammer = 1, free_swap = 1, extra_moves = 1, starting_specials = 1 }");
    const Standing before = game.standing();
    EXPECT_EQ(game.answer(boost(Booster::hammer, {4, 0})), "out_of_bounds");
    EXPECT_EQ(game.answer(boost(Booster::hammer, {3, 1})), "no_effect");
    EXPECT_EQ(game.answer(boost(Booster::hammer, {3, 2})), "no_effect");
    EXPECT_EQ(game.answer(boost(Booster::free_swap, {0, 0}, {1, 1})), "not_adjacent");
    EXPECT_EQ(game.answer(boost(Booster::free_swap, {1, 0}, {1, 1})), "not_swappable");
    EXPECT_EQ(game.answer(boost(Booster::free_swap, {0, 2}, {1, 2})), "no_effect");
    EXPECT_EQ(game.answer(boost(Booster::extra_moves)), "no_effect");
    EXPECT_EQ(game.answer(boost(Booster::starting_specials)), "no_effect");
    EXPECT_EQ(game.standing(), before);
}

TEST(Hammer, HitsOneCellAndFiresASpecialThere) {
    DrawnGame game(yard, quiet + "boosters.hammer = 2");
    game.play(boost(Booster::hammer, {1, 1}));
    EXPECT_EQ(game.board()[1], "P X1 P #");
    game.play(boost(Booster::hammer, {2, 2}));
    EXPECT_EQ(game.cleared(), (Rows{"....", "....", "xxx.", "...."}));
    EXPECT_EQ(game.after_clearing()[1], "P X1 P #");
}

TEST(Hammer, CanWinTheGameAndLetsNothingGrowOrCountDown) {
    DrawnGame game({"R G R R", "P X2 P Y!1", "% Y B G"}, quiet + "moves = 4\nboosters.hammer = 2\ngoal.collect.X = 1");
    game.play(boost(Booster::hammer, {1, 1}));
    EXPECT_EQ(game.diff().aftermath, std::nullopt);
    EXPECT_EQ(game.play(boost(Booster::hammer, {1, 1})).points, 10 + 4 * 100);
    EXPECT_EQ(game.state(), "goal_reached, won");
}

TEST(FreeSwap, NeedNotMatchButResolvesIfItDoes) {
    DrawnGame game(yard, quiet + "boosters.free_swap = 2");
    EXPECT_EQ(game.play(boost(Booster::free_swap, {0, 3}, {1, 3})).waves, 0);
    EXPECT_EQ(game.board()[3], "O= B= O= G=");
    EXPECT_EQ(game.play(boost(Booster::free_swap, {0, 0}, {1, 0})).points, 30);
    EXPECT_EQ(game.standing().moves, 0);
}

TEST(ShuffleBooster, MovesThePiecesAndLeavesALegalSwap) {
    DrawnGame game({}, "boosters.shuffle = 1");
    const Rows before = game.board();
    EXPECT_TRUE(game.play(boost(Booster::shuffle)).shuffled);
    EXPECT_NE(game.board(), before);
    EXPECT_FALSE(game.diff().shuffle.value().moved.empty());
    game.play_any();
}

TEST(StartingSpecials, AreOneOfEachThatTheLevelMakesAndOnlyBeforeTheFirstMove) {
    DrawnGame game({}, "specials = ['blast', 'bomb']\nboosters.starting_specials = 2");
    game.play(boost(Booster::starting_specials));
    std::vector<Behavior> placed;
    for (const Placement& each : game.diff().aftermath.value().changed) {
        placed.push_back(game.game().level().profile(each.cell.block).behavior);
    }
    EXPECT_EQ(placed, (std::vector{Behavior::blast, Behavior::bomb}));
    game.play_any();
    EXPECT_EQ(game.answer(boost(Booster::starting_specials)), "no_effect");
}

/// Its only move has been made at 5 s, and it waits 30 s for a continue.
DrawnGame out_of_moves(const std::string& keys = "goal.score = 9000") {
    DrawnGame game({}, "specials = []\nmoves = 1\nboosters.extra_moves = 1\n" + keys, 0, {.continue_seconds = 30});
    game.play_any(5s);
    return game;
}

TEST(Continue, IsOfferedEachTimeThatTheMovesRunOut) {
    DrawnGame game = out_of_moves();
    EXPECT_EQ(game.game().offer(), 1);
    EXPECT_EQ(game.game().deadline(), 35s);
    EXPECT_EQ(game.answer({0, 6s, game.any_legal()}), "out_of_moves");
    EXPECT_EQ(game.answer({0, 6s, Boost(Booster::extra_moves)}), "out_of_moves");
    EXPECT_EQ(game.answer({0, 6s, Continue{0}}), "no_offer");
    EXPECT_EQ(game.answer({0, 6s, Continue{101}}), "no_offer");
    game.play({0, 6s, Continue{1}});
    EXPECT_EQ(game.game().deadline(), std::nullopt);
    EXPECT_EQ(game.answer({0, 6s, Continue{1}}), "no_offer");
    game.play_any(1h);
    EXPECT_EQ(game.game().offer(), 2);
    EXPECT_EQ(game.game().number(0), 3);
}

TEST(Continue, ThatIsDeclinedOrExpiresEndsTheGameAsOutOfMoves) {
    for (const Input& input : {Input{0, 6s, Action::resign}, Input{0, 35s, Action::time_passed}}) {
        DrawnGame game = out_of_moves();
        game.play(input);
        EXPECT_EQ(game.state(), "out_of_moves, lost");
        EXPECT_EQ(game.game().offer(), std::nullopt);
    }
    EXPECT_EQ(out_of_moves().answer({0, 35s, Continue{5}}), "game_over");
}

TEST(Continue, IsNotOfferedToAWinner) {
    EXPECT_EQ(out_of_moves("goal.score = 30").state(), "out_of_moves, won");
}

TEST(Continue, StopsTheTimeLimitWhileItIsOffered) {
    DrawnGame game = out_of_moves("goal.score = 9000\nseconds = 10");
    EXPECT_GT(game.standing().settled, 5s);
    EXPECT_EQ(game.game().deadline(), 35s);
    EXPECT_EQ(game.game().time_left(20s), 5s);
    game.play({0, 20s, Continue{3}});
    EXPECT_EQ(game.game().deadline(), 25s);
}

TEST(Continue, NeverSellsMovesOnADeadBoard) {
    DrawnGame stuck({"# # # #", "R G R R", "# # # #"}, "gravity = 'slide'\nmoves = 1\ngoal.score = 900", 0,
                    {.continue_seconds = 30});
    stuck.play({0, 1}, {1, 1});
    EXPECT_EQ(stuck.state(), "out_of_moves, lost");

    DrawnGame dead({"R G R R", "P O Y B", "Y B P O"}, quiet + "moves = 1\ngoal.score = 900", 0,
                   {.continue_seconds = 30});
    EXPECT_TRUE(dead.play({0, 0}, {1, 0}).shuffled);
    EXPECT_EQ(dead.game().offer(), 1);
}

}  // namespace
}  // namespace match3
