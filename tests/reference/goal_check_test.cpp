#include <gmock/gmock.h>

#include "match3/level_file/level_file.hpp"
#include "match3/rules/game.hpp"
#include "tests/reference/unwinnable.hpp"

namespace match3::reference {
namespace {

using testing::HasSubstr;

/// "won" if random swaps win some game of the level, or else "never won" or the reason why it is refused.
std::string fate_of(const std::string& text) {
    const std::vector<FileProblem> problems = check_level(text, "nook.toml");
    if (!problems.empty()) return problems.back().what();
    const auto level = parse_level(text, "nook.toml").level;
    Dice dice(1);
    for (int games = 0; games < 200; ++games) {
        Game game(level, Mode::solo, dice.seed());
        while (!game.ending()) EXPECT_TRUE(game.play({.what = game.legal(0).nth(dice.below(game.legal(0).count()))}));
        if (game.ending()->seats[0].verdict == Verdict::won) return "won";
    }
    return "never won";
}

template <class Attempt>
Seen withstands(int levels, Attempt attempt) {
    Seen seen;
    for (int seed = 0; seed < levels * rounds() && !testing::Test::HasFailure(); ++seed) {
        Dice dice(seed);
        EXPECT_EQ(attempt(dice, seen), "") << "seed " << seed;
    }
    return seen;
}

TEST(GoalCheck, NeverRefusesALevelThatPlayWins) {
    for (const std::uint32_t rules : {first_rules_version, second_rules_version}) {
        Seen seen =
            withstands(4'000, [&](Dice& dice, Seen& so_far) { return wrongly_refused_goal(rules, dice, so_far); });
        EXPECT_GT(seen["none cleared"], 100) << rules;
        EXPECT_GT(seen["the limit is reached"], 100) << rules;
    }
}

TEST(GoalCheck, NeverGivesUpAGameThatIsThenWon) {
    Seen seen = withstands(3'000, wrongly_given_up_game);
    EXPECT_GT(seen["all is refused"], 20);
    EXPECT_GT(seen["a count is refused"], 100);
    EXPECT_GT(seen["gets out of reach"], 10);
}

TEST(GoalCheck, NeverWarnsOfACellThatFills) {
    Seen seen = withstands(2'000, wrongly_dry_cell);
    EXPECT_GT(seen["runs empty"], 100);
    EXPECT_GT(seen["never fills"], 10);
}

std::string level(const std::string& keys, const std::string& board) {
    return "colors = 3\nmoves = 30\n" + keys + "\nboard = \"\"\"\n" + board + "\"\"\"";
}

TEST(GoalCheck, AnIngredientClearsTheJellyOfAnExitThatNoMatchReaches) {
    // A free swap takes it there.
    const auto nook = [](const std::string& block) {
        return level("specials = []\ngoal.jelly = true\nboosters.free_swap = 1",
                     "? ? ? .\n? ? ? .\n. . . .\n. . " + block + " ?~=");
    };
    EXPECT_THAT(fate_of(nook("?")), HasSubstr("no match can reach the jelly at 3,3"));
    Game game(parse_level(nook("$"), "nook.toml").level, Mode::solo, Seed{});
    ASSERT_TRUE(game.play({.what = Boost(Booster::free_swap, {{2, 3}, {3, 3}})}));
    EXPECT_EQ(game.ending().value_or(Ending{}).reason, EndReason::goal_reached);
}

TEST(GoalCheck, AGrowthCanSpreadToWhereAMatchReachesIt) {
    const auto nook = [](const std::string& door) {
        return level("specials = []\ngoal.collect = { '%' = 1 }",
                     "? ? ? ?\n? ? ? ?\n? ? ? ?\n. . " + door + " .\n. . ? ?\n. . . %");
    };
    EXPECT_EQ(fate_of(nook("?")), "won");
    EXPECT_THAT(fate_of(nook("#")), HasSubstr("no match can reach the % at 3,5"));
}

TEST(GoalCheck, APieceThatSurvivesAMatchHelpsToMakeASpecialAgain) {
    // Three locked pieces and a free one make a line, and still stand beside it.
    const auto asking = [](int count) {
        return level("specials = ['line']\ngoal.collect = { W = " + std::to_string(count) + " }",
                     "? ? ? ?\n? ? ? ?\n? ? W ?\n[W] [W] ? [W]");
    };
    EXPECT_EQ(fate_of(asking(6)), "won");
    EXPECT_THAT(fate_of(asking(7)), HasSubstr("at most 6 can ever be cleared"));
}

}  // namespace
}  // namespace match3::reference
