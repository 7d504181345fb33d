// Walls, portals, spawners, exits and the direction of gravity.

#include <gmock/gmock.h>

#include "tests/unit/core/drawn_game.hpp"

namespace match3 {
namespace {

using testing::ElementsAre;

const std::string with_hammers = quiet + "boosters = { hammer = 9, column = 1 }\n";

void hammer(DrawnGame& game, Position at) {
    game.play({.what = Boost(Booster::hammer, {at, {}})});
}

/// With the first wave's new pieces, and before any shuffle.
Rows after_wave(const DrawnGame& game) {
    return game.after(game.diff().waves.at(0));
}

TEST(Walls, StopSwapsFallsAndHitsFromBesideButNotMatches) {
    DrawnGame game({"G B+_ R+_ P", "R+| R+_ G R", "Y X1 B G", "B Y P Y"}, quiet);
    EXPECT_EQ(game.answer({2, 0}, {2, 1}), "not_swappable");
    game.play({2, 1}, {3, 1});
    EXPECT_EQ(after_wave(game), drawing({"C B R P", "G _ _ G", "Y X1 B G", "B Y P Y"}));
}

TEST(Walls, LetAPieceSlideAroundOneCornerButNotTwo) {
    const std::string keys = with_hammers + "gravity = 'slide'";
    DrawnGame open({"G B Y P", "R R G R", "Y+_ P B G", "B Y P Y"}, keys);
    hammer(open, {0, 3});
    EXPECT_EQ(after_wave(open)[3], "P Y P Y");
    DrawnGame closed({"G B Y P", "R R G R", "Y+_ P+_ B G", "B Y P Y"}, keys);
    hammer(closed, {0, 3});
    EXPECT_EQ(after_wave(closed)[3], "_ Y P Y");
}

TEST(Gravity, GoesInAnyDirectionAndRefillsByLane) {
    const Rows board{"G B Y P", "R R G R", "Y P B G", "B Y P Y"};
    const auto after_hit = [&](const std::string& direction) {
        DrawnGame game(board, with_hammers + "gravity = '" + direction + "'");
        hammer(game, {2, 2});
        return after_wave(game);
    };
    EXPECT_EQ(after_hit("left")[2], "Y P G C");
    EXPECT_EQ(after_hit("right")[2], "C Y P G");
    EXPECT_EQ(after_hit("up"), drawing({"G B Y P", "R R G R", "Y P P G", "B Y C Y"}));
}

TEST(Portals, CarryAColumnOnIntoAnother) {
    DrawnGame game({"G B Y P+OUT1", "R R G R", "Y P B G", "O+IN1 Y P Y"}, with_hammers);
    hammer(game, {3, 0});
    EXPECT_EQ(after_wave(game), drawing({"C B Y O", "G R G R", "R P B G", "Y Y P Y"}));
    EXPECT_THAT(game.diff().waves[0].slides, ElementsAre(Slide{{3, 0}, {{0, 3}, {3, 0}}}));
    EXPECT_THAT(game.diff().waves[0].sources, ElementsAre(Position{0, 0}));
}

TEST(Portals, AFallEndsThoughPiecesCouldSlideBackIntoOne) {
    // Nothing feeds the first two columns, and what slides from the second into the first comes back to its top.
    DrawnGame game({"_+DRY O+OUT1 . G B", "_ _ . R G", "_ _+_ . G R", "_+IN1 # . R B"},
                   "specials = []\ngravity = 'slide'\nboosters.hammer = 1");
    hammer(game, {4, 3});
    EXPECT_THAT(game.diff().waves[0].slides,
                ElementsAre(Slide{{1, 2}, {{1, 2}, {0, 3}}}, Slide{{1, 2}, {{0, 3}, {1, 0}}}));
}

TEST(Spawners, BringTheirOwnPiecesUpToTheLimitAndThenTheLevels) {
    DrawnGame game({"G B Y P+DRY", "R R G R", "Y+GUN P B G", "B Y P Y"},
                   "specials = []\nboosters.hammer = 3\nspawners.gun = { 'O*' = { most = 1 } }");
    hammer(game, {0, 3});
    EXPECT_EQ(after_wave(game), drawing({"G B Y P", "R R G R", "O* P B G", "Y Y P Y"}));
    hammer(game, {0, 3});
    EXPECT_TRUE(game.game().level().profile(game.diff().waves[0].entered.at(0).cell.block).plain);
    hammer(game, {3, 0});
    EXPECT_TRUE(game.diff().waves[0].entered.empty());
}

TEST(Exits, TakeAPassingIngredientOnlyIfTheyCatch) {
    const Rows board{"R R G R $", "G B Y P X1", "Y P B G _=", "B Y P Y _"};
    const std::string keys = "specials = []\nboosters.hammer = 1\ngoal = { ingredients = 1 }\n";
    DrawnGame passing(board, keys);
    hammer(passing, {4, 1});
    EXPECT_EQ(passing.state(), "playing");
    DrawnGame catching(board, keys + "exits = 'catch'");
    hammer(catching, {4, 1});
    EXPECT_EQ(catching.state(), "goal_reached, won");
}

}  // namespace
}  // namespace match3
