// How a level file writes the mechanics of rules version 2.

#include <gmock/gmock.h>

#include "match3/level_file/level_file.hpp"

namespace match3 {
namespace {

using testing::HasSubstr;

/// The row stands on line 3, and the keys start on line 7.
std::string file_with(const std::string& row, const std::string& keys = "") {
    return "board = '''\n? ? ? ?\n" + row + "\n? ? ? ?\n? ? ? ?\n'''\n" + keys;
}

LevelSpec spec_with(const std::string& row, const std::string& keys = "") {
    return parse_level(file_with(row, keys), "level.toml").level->spec();
}

std::string mistake_in(const std::string& row, const std::string& keys = "") {
    const auto problems = check_level(file_with(row, keys), "level.toml");
    return problems.empty() ? "none" : std::to_string(problems[0].line()) + ": " + problems[0].message();
}

TEST(MechanicsInFiles, TakeTheEarliestVersionThatHasThem) {
    EXPECT_EQ(spec_with("[?] ?+LOCK ?+JELLY2 ?+|", "tap = false").rules, 1);
    EXPECT_EQ(spec_with("[?] ? ? ?", "goal = { locks = true }").rules, 2);
    EXPECT_EQ(mistake_in("?+| ? ? ?", "rules_version = 1"), "7: a wall needs rules version 2");
}

TEST(MechanicsInFiles, AreTheSameInAnyOrderAndLetterCase) {
    EXPECT_EQ(spec_with("X2+ICE2+GRASS+| [?]~= ? ?", "gravity = 'slide left'"),
              spec_with("x2+|+grass1+ice2 ?+jelly+lock= ? ?", "gravity = 'Left, Slide'"));
}

TEST(MechanicsInFiles, LeaveALevelsOwnBlocksTheirNames) {
    const LevelSpec spec = spec_with("BOX R+ICE * ?-", R"(
        blocks.BOX = { rules = [], layers = 2 }
        blocks."R+ICE" = { color = "R" }
        blocks."*" = { color = "G" }
        blocks."?-" = { color = "B" })");
    EXPECT_EQ(spec.rules, 1);
}

TEST(MechanicsInFiles, AddNoProfileToALevelWithAllTheBlocksThatRelease01Allowed) {
    const std::size_t built_in = spec_with("? ? ? ?").profiles.size();
    std::string keys = "blocks.'A+_' = { color = 'R' }\nblocks.'MAIL' = { color = 'G' }\n";
    for (int own = 3; own <= 202; ++own) {
        keys += "blocks.K_" + std::to_string(1000 + own) + " = { rules = [] }\n";
        // Around here the later built-in blocks stop fitting beside them.
        if (own < 183) continue;
        const LevelSpec spec = spec_with("A+_ MAIL [A+_]~ K_1003", keys);
        EXPECT_EQ(spec.rules, 1);
        EXPECT_EQ(spec.profiles.size(), built_in + own);
        EXPECT_EQ(spec.profiles.at(spec.board[{0, 1}].block - 1).token, "A+_");
    }
}

TEST(MechanicsInFiles, TrueForAGrowthMeansAllOfItFromVersion2) {
    const std::string goal = "goal = { collect = { '%' = true } }\n";
    EXPECT_FALSE(spec_with("% ? ? ?", goal).goal.targets.at(0).all);
    EXPECT_TRUE(spec_with("% ? ?+ICE ?", goal).goal.targets.at(0).all);
    EXPECT_TRUE(spec_with("% ? ? ?", "goal = { collect = { '%' = 'all' } }").goal.targets.at(0).all);
}

TEST(MechanicsInFiles, NameTheirMistakes) {
    const std::string cases[][3] = {
        {"?+ICY ? ? ?", "", "3: unknown mark \"ICY\""},
        {"+ICE ? ? ?", "", "3: \"+ICE\" goes right after a block"},
        {"[?]+ICE ? ? ?", "", "a cell has one cover at most"},
        {"?~+MOSS ? ? ?", "", "a cell has one floor at most"},
        {"?+ICE10 ? ? ?", "", "the number after ICE is from 1 to 9"},
        {"?+CARPET2 ? ? ?", "", "CARPET takes no number"},
        {".+ICE ? ? ?", "", "a hole takes no mark but a wall or DRY"},
        {"_+ICE ? ? ?", "", "3: a cell that starts empty"},
        {"?+IN1 ? ? ?+OUT2", "", "3: portal 1 needs one cell with +IN1 and one with +OUT1"},
        {"?+IN1+OUT2 ? ? ?+IN2+OUT1", "", "3: these portals form a loop"},
        {"?~+T1 ? ?~+T1 ?", "", "3: the cells with +T1 must form one rectangle"},
        {"?+T1 ? ? ?", "", "3: a treasure needs jelly"},
        {"BOX BOX ? ?", "", "3: BOX takes 2 by 2 cells"},
        {"?! ? ? ?", "", "3: a countdown needs its number of moves, as in ?!9"},
        {"? ? ? ?", "gravity = 'up down'", "7: gravity is"},
        {"? ? ? ?", "finale = true", "7: a finale needs moves"},
        {"? ? ? ?", "deal = ['R', 'r']", "7: deal lists at least two colors"},
        {"? ? ? ?", "goal = { locks = true }", "7: locks = true means all that the board shows"},
        {"? ? ? ?", "goal = { collect = { ICE = 2 } }",
         "7: the goal collects ICE, and the board has no cell with +ICE"},
        {"? ? ? ?", "floors.T = {}", "7: \"T\" already means another mark"},
        {"? ? ? ?", "covers.ICE2 = {}", "7: a name under covers is 1 to 8 letters"},
        {"? ? ? ?", "blocks.Q = { emits = 'X' }", "7: what Q emits: X cannot enter"},
        {"? ? ? ?", "blocks.Q = { emits = 'NOPE' }", "7: unknown block \"NOPE\""},
        {"? ? ? ?", "blocks.Q = { hit_by = ['R', 'G'] }", "7: hit_by is"},
        {"? ? ? ?", "spawn = { 'R+ICE' = 5 }", "7: \"R+ICE\": marks are drawn on the board"},
    };
    for (const auto& [row, keys, mistake] : cases) EXPECT_THAT(mistake_in(row, keys), HasSubstr(mistake));
}

TEST(MechanicsInFiles, CanBeSketchedInSpiteOfMistakes) {
    const LevelSpec spec = sketch_level(file_with("NOPE ?+ICE ?+IN1 BOX"));
    EXPECT_EQ(spec.terrain.covers.at(kind_of(spec.board[{1, 1}].cover) - 1).token, "ICE");
    EXPECT_EQ(spec.profiles.at(spec.board[{3, 1}].block - 1).token, "BOX");
}

}  // namespace
}  // namespace match3
