#include <gtest/gtest.h>

#include <set>

#include "shared_core/rules/resolver.hpp"
#include "tests/unit/core/drawn_game.hpp"

namespace match3 {
namespace {

using namespace std::chrono_literals;

/// Its two moves, both from the left column to the right, match three red and then three purple.
const Rows two_moves{"R G R R", "P O P P", "Y B Y B"};

std::uint32_t stars_of(const DrawnGame& game) {
    return game.game().ending().value().seats[0].stars;
}

TEST(Goal, IsWonAsSoonAsAllOfItIsMetAndTheMovesLeftBecomePoints) {
    DrawnGame game(two_moves, quiet + "moves = 9\nmove_bonus = 50\ngoal.collect = { R = 2, P = 3 }");
    game.play({0, 0}, {1, 0});
    EXPECT_EQ(game.diff().waves[0].collected, (std::vector<std::uint32_t>{2, 0}));
    EXPECT_EQ(game.state(), "playing");
    EXPECT_EQ(game.play({0, 1}, {1, 1}).points, 30 + 7 * 50);
    EXPECT_EQ(game.diff().bonus, 7 * 50);
    EXPECT_EQ(game.state(), "goal_reached, won");
}

TEST(Goal, NeedsItsScoreTooAndTheBonusDoesNotCountTowardThat) {
    DrawnGame game(two_moves, quiet + "moves = 2\ngoal = { score = 61, collect.R = 3 }");
    game.play({0, 0}, {1, 0});
    EXPECT_EQ(game.state(), "playing");
    game.play({0, 1}, {1, 1});
    EXPECT_EQ(game.state(), "out_of_moves, lost");
    EXPECT_EQ(stars_of(game), 0);
}

TEST(Goal, CountsAPieceThatASpecialClearsOrThatBecomesOne) {
    DrawnGame game({"B Y R B  Y",  //
                    "R R G R| Y",  //
                    "Y B Y R  B",  //
                    "B Y B G  G"},
                   "goal = { collect = { R = 50, G = 50 }, specials.line = 9 }");
    game.play({2, 0}, {2, 1});
    EXPECT_EQ(game.diff().waves[0].made.size(), 1);
    EXPECT_EQ(game.diff().waves[0].collected, (std::vector<std::uint32_t>{5, 1, 1}));
}

TEST(Goal, CountsACrateOnlyWithItsLastLayer) {
    DrawnGame game({"R G R R", "Y X1 X2 B", "B Y B Y"}, quiet + "goal.collect.X = true");
    game.play({0, 0}, {1, 0});
    EXPECT_EQ(game.standing().targets_left, (TargetCounts{1}));
}

TEST(Stars, ComeFromThreeMarksAndAWinHasAtLeastOne) {
    for (const auto& [marks, stars] : {std::pair("[31, 32, 33]", 1), std::pair("[30, 31, 31]", 1),
                                       std::pair("[10, 30, 31]", 2), std::pair("[30, 30, 30]", 3)}) {
        DrawnGame game(two_moves, quiet + "moves = 1\nstars = " + marks);
        game.play({0, 0}, {1, 0});
        EXPECT_EQ(stars_of(game), stars) << marks;
    }
}

TEST(Flyer, LandsOnWhatTheGoalNeedsMost) {
    const Rows board{"R G R^ R  B", "P O P  O  $", "Y B Y~ X1 G", "B Y B* Y  B"};
    const auto landings = [&](const std::string& goal) {
        std::set<std::pair<int, int>> cells;
        for (int seed = 0; seed < 30; ++seed) {
            DrawnGame game(board, "specials = []\n" + goal, seed);
            game.play({0, 0}, {1, 0});
            for (const Shot& shot : game.diff().waves[0].shots) {
                if (const auto* at = std::get_if<Position>(&shot.what)) cells.emplace(at->x, at->y);
            }
        }
        return cells;
    };
    using Cells = std::set<std::pair<int, int>>;
    EXPECT_EQ(landings("goal = { jelly = true, collect.O = 9 }"), (Cells{{2, 2}}));
    EXPECT_EQ(landings("goal.collect.X = true"), (Cells{{3, 2}}));
    EXPECT_EQ(landings("goal.ingredients = true"), (Cells{{4, 2}, {4, 3}}));
    EXPECT_EQ(landings("goal.collect.O = 9"), (Cells{{1, 1}, {3, 1}}));
    EXPECT_EQ(landings("goal.score = 900"), (Cells{{2, 3}}));
}

DrawnGame with_gems(const std::string& limit, const std::string& effect) {
    return DrawnGame({"K G K R", "P O P P", "Y B Y B"}, quiet + limit + "\n[blocks.K]\ncolor = 'R'\n" + effect);
}

TEST(Effect, MultipliersOfOneWaveMultiplyEachOtherUpToALimit) {
    EXPECT_EQ(with_gems("", "multiplier = 3").play({0, 0}, {1, 0}).points, 30 * 9);
    DrawnGame game = with_gems("", "multiplier = 10");
    EXPECT_EQ(game.play({0, 0}, {1, 0}).points, 30 * 32);
    EXPECT_EQ(game.play({0, 1}, {1, 1}).points, 30);
}

TEST(Effect, ExtraMovesSaveTheLastMove) {
    DrawnGame game = with_gems("moves = 1", "extra_moves = 2");
    game.play({0, 0}, {1, 0});
    EXPECT_EQ(game.state(), "playing");
    EXPECT_EQ(game.standing().moves_left, 4);
}

TEST(Effect, ExtraSecondsPutOffTheDeadlineButNeverBeyondAnHourAhead) {
    DrawnGame game = with_gems("seconds = 10", "extra_seconds = 4");
    game.play({0, 0}, {1, 0}, 9s);
    EXPECT_EQ(game.game().deadline(), 18s);
    EXPECT_EQ(game.game().time_left(10s), 8s);
    DrawnGame longest = with_gems("seconds = 3600", "extra_seconds = 60");
    longest.play({0, 0}, {1, 0}, 9s);
    EXPECT_EQ(longest.game().deadline(), 3609s);
}

TEST(Effect, AnAttackTakesPointsFromEveryOtherSeatDownToZero) {
    DrawnGame game = with_gems("", "attack = 40");
    EXPECT_EQ(game.play({0, 0}, {1, 0}).points, 30);
    EXPECT_EQ(game.standing().score, 30);

    Table table(game.game().level(), Seed{});
    std::vector<Standing> seats{{.score = 100}, {.score = 5}, {.score = 70}};
    const Cascade cascade = resolve_swap(game.game().level(), table, seats[1].targets_left, {{0, 0}, {1, 0}}, nullptr);
    credit(game.game().level(), seats, 1, cascade.gains);
    EXPECT_EQ((std::array{seats[0].score, seats[1].score, seats[2].score}), (std::array{20U, 35U, 0U}));
}

TEST(Effect, ACrossIsOnlyAreasInALevelFile) {
    DrawnGame game({"B Y B Y", "R G K R", "Y B Y B", "B Y B Y"},
                   quiet + "[blocks.K]\ncolor = 'R'\nareas = [[-11, 0, 11, 0], [0, -11, 0, 11]]");
    game.play({0, 1}, {1, 1});
    EXPECT_EQ(game.cleared(), (Rows{"..x.", "xxxx", "..x.", "..x."}));
    EXPECT_EQ(game.diff().waves[0].shots,
              (std::vector<Shot>{{{2, 1}, Area{-11, 0, 11, 0}}, {{2, 1}, Area{0, -11, 0, 11}}}));
}

}  // namespace
}  // namespace match3
