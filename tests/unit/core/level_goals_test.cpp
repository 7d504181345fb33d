// The keys of a level file for blockers, spawns and goals, and all the mistakes in one.

#include <gtest/gtest.h>

#include "match3/level_file/level_file.hpp"

namespace match3 {
namespace {

using Lines = std::vector<std::string>;

LevelSpec goals_level(const std::string& text) {
    return parse_level(text, "a.toml").level->spec();
}

Lines problems_in(const std::string& text) {
    Lines lines;
    for (const FileProblem& each : check_level(text, "a.toml")) {
        lines.push_back(std::to_string(each.line()) + ": " + each.message());
    }
    return lines;
}

/// The keys stand on line 1, and these rows on lines 3 and on, above an open field.
std::string level_with(const std::string& keys, const std::string& rows = "? ? ? ?") {
    return keys + "\nboard = '''\n" + rows + "\n? ? ? ?\n? ? ? ?\n? ? ? ?\n'''\n";
}

TEST(LevelMarks, AreReadInAnyCaseAndOrderAndWrittenInOne) {
    const LevelFile file = parse_level(level_with("", "[r]=~ $~~ g!07 x2~\n[?] % %1 [b!12]~"), "a.toml");
    EXPECT_EQ(rows(*file.level, file.level->spec().board)[0], "[R]~= $~~ G!7 X2~");
    EXPECT_EQ(rows(*file.level, file.level->spec().board)[1], "[_] % % [B!12]~");
}

TEST(LevelGoal, DoesNotDependOnTheOrderOrCaseOfItsKeys) {
    const std::string rows = "X ?~~ ?~ $";
    const LevelSpec spec = goals_level(level_with("goal = { collect = { B = 2, R = 1, X = 1 }, jelly = 3 }", rows));
    EXPECT_EQ(goals_level(level_with("goal = { jelly = true, collect = { x = true, r = 1, B = 2 } }", rows)), spec);
    EXPECT_EQ(spec.goal.targets[0], (Target{Color::red, 1}));
    EXPECT_EQ(goals_level("spawn = { g = 5, R = 7, 'b!9' = 1 }"),
              goals_level("[spawn]\n'B!9'.weight = 1\nr = 7\nG = 5"));
}

TEST(LevelGoal, HasStarsAndABonusByDefault) {
    EXPECT_EQ(goals_level("moves = 5\ngoal.score = 1000").goal, (Goal{1000, {}, {1000, 1500, 2000}}));
    EXPECT_EQ(goals_level("moves = 5\ngoal.collect.R = 9").goal, (Goal{0, {{Color::red, 9}}, {}, 100}));
}

TEST(LevelCheck, TellsEveryMistakeOfFormInTheOrderOfTheLines) {
    EXPECT_EQ(
        problems_in("mooves = 3\ncolors = 2\nboard = '''\n? Q ? Z\n? ? ?\n? ? ? ?'''\nstars = [3, 2, 1]\n"
                    "[blocks.K]\nlayers = 0\npoint = 1\nrules = []"),
        (Lines{R"(1: unknown key "mooves"; did you mean "moves"?)", "2: colors must be a whole number from 3 to 8",
               R"(4: unknown block "Q"; put spaces between blocks, and define new ones under [blocks])",
               R"(4: unknown block "Z"; put spaces between blocks, and define new ones under [blocks])",
               "5: this row has 3 cells, but the first has 4",
               "7: stars are three scores, from the lowest up, as in [500, 800, 1200]",
               "9: layers must be a whole number from 1 to 99", R"(10: unknown key "point"; did you mean "points"?)"}));
}

TEST(LevelCheck, StopsAtItsLimit) {
    std::string text;
    for (int i = 0; i < 10'000; ++i) text += "key" + std::to_string(i) + " = 1\n";
    EXPECT_EQ(problems_in(text).size(), max_problems_per_level);
}

TEST(LevelCheck, NamesTheCause) {
    struct Mistake {
        const char* keys;
        const char* rows;
        const char* told;
    };
    const char* const open = "? ? ? ?";
    const Mistake mistakes[] = {
        {"", "? ~ ? ?", R"(3: "~" goes right after a block, as in ?~)"},
        {"", "? ?~~~~ ? ?", R"(3: "?~~~~": a cell has at most three ~ and one =)"},
        {"", "? [R~] ? ?", R"(3: "[R~]" is no cell: a lock goes around the block)"},
        {"", "? .~ ? ?", R"(3: ".~": a hole has no lock, jelly or exit)"},
        {"", "? R! ? ?", "3: a countdown needs its number of moves, as in R!9"},
        {"", "? R!100 ? ?", "3: a countdown starts at 1 to 99"},
        {"rules_version = 1", "? [X2] ? ?", "1: a lock on a block that one hit would not clear needs rules version 2"},
        {"", "? $= ? ?", "3: $ starts on an exit"},
        {"gravity = 'slid'", open, R"(1: unknown gravity "slid"; did you mean "slide"?)"},
        {"boosters.hamer = 1", open, R"(1: unknown key "hamer"; did you mean "hammer"?)"},
        {"spawn.X = 5", open, "1: X cannot enter from above"},
        {"spawn = { r = 5, R = 6 }", open, R"(1: spawn names "r" twice)"},
        {"spawn = { R = 0, G = 0, B = 0, Y.most = 4 }", open, "1: at least 3 colors"},
        {"spawn.'R!1' = 5", open, "1: a countdown that enters at 1 would lose the game at once"},
        {"spawn.'R~' = 5", open, "1: jelly, exits and locks are drawn on the board"},
        {"move_bonus = 5", open, "1: move_bonus is paid only in a level with moves and a goal"},
        {"goal.collect.X2 = 1", "? X2 ? ?", R"(1: a block is collected whatever its number: write "X")"},
        {"goal.collect = { r = 1, R = 2 }", open, "1: the goal names R twice"},
        {"goal.collect.R = true", open, "1: a color needs a number"},
        {"goal.collect = { R = 1, G = 1, B = 1, Y = 1, P = 1, O = 1, X = 1 }", open,
         "1: the things that a goal counts"},
        {"goal.jelly = true", open, "1: jelly = true means all that the board shows, and it shows none"},
        {"blocks.'K~'.rules = []", open, "1: a block's name cannot hold"},
        {"blocks.K = { color = 'R', behavior = 'ingredient' }", open, "1: an ingredient falls, and has no color"},

        {"goal.jelly = true", "? #~ ? ?~", "3: the jelly at 1,0 is under a block that nothing removes"},
        {"goal.jelly = 4", "? ?~~ ? ?~", "1: the goal asks for 4 jelly, but at most 3 can ever be cleared"},
        {"specials = []\ngoal.jelly = 1", "?~ . ? ?\n. ? ? ?", "4: no match can reach the jelly at 0,0"},
        {"specials = []\ngoal.collect.X = 1", "X . ? ?\n. ? ? ?", "4: no match can reach the X at 0,0"},
        {"goal.collect.W = 5", open, "1: the goal asks for 5 W, but that color never spawns"},
        {"goal.collect.R = 5\nspawn.R = 0", open, "1: the goal asks for 5 R, but that color never spawns"},
        {"goal.collect.W = 3", "W ? W ?", "1: the goal asks for 3 W, but at most 2 can ever be cleared"},
        {"goal.collect.'#' = 1", "? # ? ?", "1: the goal asks for 1 #, but nothing removes that block"},
        {"goal.collect.X = 1", open, "1: the goal asks for 1 X, but none is on the board, spawns or is made"},
        {"goal.specials.bomb = 2\nspecials = ['line']", open, "1: the goal asks for 2 bombs, but none is"},
        {"goal.ingredients = 2", "? $ ? ?", "1: the goal asks for 2 ingredients, but at most 1 can"},
        {"goal.ingredients = 1", "?= # ? $\n# # ? ?", "3: the ingredient at 3,0 has no way down to an exit"},
        {"goal.ingredients = 1\ngravity = 'slide'", "$ # ? ?\n# # ? ?", "4: the ingredient at 0,0 has no way down"},
        {"goal.ingredients = 1\ngravity = 'slide'\nspawn.'$' = 9", "? ? ? ?\n# # # #",
         "1: the goal asks for 1 ingredient, but those that enter have no way down to an exit"},
    };
    for (const auto& [keys, rows, told] : mistakes) {
        const Lines found = problems_in(level_with(keys, rows));
        ASSERT_EQ(found.size(), 1) << told << testing::PrintToString(found);
        EXPECT_EQ(found[0].substr(0, std::string_view(told).size()), told);
    }
}

TEST(LevelCheck, LetsThroughAGoalThatCanBeMetInSomeWay) {
    for (const auto& [keys, rows] : {
             std::pair("goal.jelly = 1", "? #~ ? ?~"),
             std::pair("goal.jelly = 1", "?~ . ? ?\n. ? ? ?"),
             std::pair("goal.collect.W = 5", "W W ? W\n? ? W ?"),
             std::pair("goal.collect.'%' = 30", "% ? ? ?"),
             std::pair("goal.collect.'R|' = 30", "? ? ? ?"),
             std::pair("goal.ingredients = 1", "$ # ? ?\n# # ? ?"),
             std::pair("goal.ingredients = 1\ngravity = 'slide'", "$ # ? ?\n# ? ? ?"),
             std::pair("goal.ingredients = 2\nrefill = ['$', '', '$', '']", "? ? ? ?"),
         }) {
        EXPECT_EQ(problems_in(level_with(keys, rows)), Lines{}) << keys;
    }
}

}  // namespace
}  // namespace match3
