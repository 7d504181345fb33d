#include <gtest/gtest.h>

#include "tests/unit/core/drawn_game.hpp"

namespace match3 {
namespace {

const std::string sliding = quiet + "gravity = 'slide'\nmoves = 1\n";

TEST(Sliding, APieceSlidesInBeneathAStoneAndFallsOn) {
    DrawnGame game({"B P G Y",  //
                    "O # # B",  //
                    "B Y P Y",  //
                    "R R G R"},
                   sliding);
    game.play({3, 3}, {2, 3});
    // The left column drops first, so it is B, not O, that then stands beside the stone.
    EXPECT_EQ(game.after_falling(), drawing({"_ P G _",  //
                                             "_ # # Y",  //
                                             "O B B Y",  //
                                             "B Y P G"}));
    EXPECT_EQ(game.diff().waves[0].slides,
              (std::vector<Slide>{{{1, 2}, {{0, 1}, {1, 2}}}, {{2, 2}, {{3, 1}, {2, 2}}}}));
}

TEST(Sliding, ACellThatNothingCanReachStaysEmpty) {
    DrawnGame game({"# # # #",  //
                    "B Y B Y",  //
                    "R G R R"},
                   sliding);
    game.play({0, 2}, {1, 2});
    EXPECT_EQ(game.board(), drawing({"# # # #",  //
                                     "B _ _ _",  //
                                     "G Y B Y"}));
}

TEST(Sliding, PiecesFallPastHolesButNotPastALock) {
    DrawnGame game({"# P # Y",    //
                    "# . [B] .",  //
                    "# . . .",    //
                    "R G R R"},
                   sliding);
    game.play({0, 3}, {1, 3});
    EXPECT_EQ(game.board(), drawing({"# W #   W",  //
                                     "# . [B] .",  //
                                     "# . .   .",  //
                                     "G P _   Y"}));
}

TEST(Sliding, AnEmptyCellCannotBeSwappedButItsJellyCanBeHit) {
    DrawnGame game({"# #   # #",  //
                    "B Y~~ B Y",  //
                    "R G   R R",  //
                    "P O   P P"},
                   quiet + "gravity = 'slide'\nboosters.hammer = 2");
    game.play({0, 2}, {1, 2});
    EXPECT_EQ(game.answer({1, 1}, {1, 2}), "not_swappable");
    EXPECT_EQ(game.answer({.what = Boost(Booster::hammer, {{2, 1}})}), "no_effect");
    game.play({.what = Boost(Booster::hammer, {{1, 1}})});
    EXPECT_EQ(game.board()[1], "B _~ _ _");
}

}  // namespace
}  // namespace match3
