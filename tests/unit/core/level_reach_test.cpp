// What the check of levels finds out about a board's ways and a goal's reach, and which cells it names.

#include <gmock/gmock.h>

#include "match3/level_file/level_check.hpp"

namespace match3 {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each as "SEVERITY: MESSAGE @ CELLS".
std::vector<std::string> findings_on(const std::string& keys, const std::string& board) {
    const std::string text = "colors = 4\nmoves = 20\n" + keys + "\nboard = \"\"\"\n" + board + "\"\"\"";
    const LevelText level{.path = "a.toml", .label = "a.toml", .text = text};
    std::vector<std::string> lines;
    for (const auto& [severity, problem] : check_levels({&level, 1}, "", {}).findings) {
        lines.push_back((severity == Severity::warning ? "warning: " : "refusal: ") + problem.message() + " @");
        for (const Position at : problem.cells())
            lines.back() += " " + std::to_string(at.x) + "," + std::to_string(at.y);
    }
    return lines;
}

auto refusal_of(const std::string& words, const std::string& cells) {
    return ElementsAre(AllOf(testing::StartsWith("refusal"), HasSubstr(words), EndsWith("@" + cells)));
}

const std::string open_rows = "? ? ? ?\n? ? ? ?\n? ? ? ?\n";

TEST(LevelReach, FindsALoopOfPortals) {
    EXPECT_THAT(findings_on("", "?+OUT1 ?+OUT2 ? ?\n? ? ? ?\n?+IN2 ?+IN1 ? ?"),
                ElementsAre(AllOf(HasSubstr("loop"), HasSubstr(" 0,2"), HasSubstr(" 1,2"))));
    EXPECT_THAT(findings_on("", "? ?+OUT2 ? ?\n? ? ? ?\n?+IN2 ? ? ?"), IsEmpty());
}

TEST(LevelReach, NamesTheCellOfAnUnknownBlock) {
    EXPECT_THAT(findings_on("", open_rows + "? ? Z ?"), refusal_of("unknown block", " 2,3"));
}

TEST(LevelReach, WarnsOfCellsThatNeverFill) {
    const std::string roofed = "? ? ? ?\n? ? ? ?\n?+_ ?+_ ? ?\n_ _ ? ?";
    EXPECT_THAT(
        findings_on("", roofed),
        ElementsAre("warning: the cells at 0,3 and 1,3 can never fill, since nothing can fall there @ 0,3 1,3"));
    EXPECT_THAT(findings_on("gravity = 'slide'", roofed), ElementsAre(EndsWith("@ 0,3")));
    EXPECT_THAT(findings_on("gravity = 'left'", roofed), IsEmpty());
    EXPECT_THAT(findings_on("", "? ? ? ?\n? ? ? ?\n?+_ ? ? ?\n_ NEST ? ?"), IsEmpty());
    EXPECT_THAT(findings_on("", "?+DRY ? ? ?\n?+SPAWN ? ? ?\n? ? ? ?"),
                ElementsAre(HasSubstr("the cell at 0,0 can run empty for good")));
}

TEST(LevelReach, LoadsALevelOfVersion1WithCellsThatRunEmpty) {
    EXPECT_THAT(findings_on("rules_version = 1\ngravity = 'slide'\ngoal.jelly = true", open_rows + "# # # ?\n?~ ? ? ?"),
                ElementsAre(AllOf(testing::StartsWith("warning"), EndsWith("@ 0,4 1,4"))));
}

TEST(LevelReach, RefusesABlockThatNothingInTheLevelHits) {
    EXPECT_THAT(findings_on("specials = []\ngoal.collect = { 'X*' = true }", open_rows + "? X*1 ? ?"),
                refusal_of("only a special can hit the X* at 1,3", " 1,3"));
    EXPECT_THAT(findings_on("specials = []\nboosters.row = 1\ngoal.collect = { 'X*' = true }", open_rows + "? X*1 ? ?"),
                IsEmpty());
    EXPECT_THAT(findings_on("specials = []\ngoal.collect.XW = true", open_rows + "? XW1 ? ?"),
                refusal_of("no piece has the color that hits the XW at 1,3", " 1,3"));
    EXPECT_THAT(findings_on("specials = []\ngoal.collect.BOX = true\ngravity = 'left'",
                            "? ? ? ?\n? ? ? ?\n?+_ ?+_ ? ?\nBOX BOX . .\nBOX BOX . ."),
                refusal_of("no match can reach the BOX at 0,3", " 0,3 1,3 0,4 1,4"));
}

TEST(LevelReach, CountsWhatGeneratorsAndSpawnersBring) {
    EXPECT_THAT(findings_on("goal.collect.LETTER = 500", open_rows + "? MAIL ? ?"), IsEmpty());
    EXPECT_THAT(findings_on("goal.collect.LETTER = 5", open_rows), refusal_of("the goal asks for 5 LETTER", ""));
    const std::string jar = "blocks.JAR = { rules = [], layers = 3, gives = 'LETTER', count = 2 }\n";
    EXPECT_THAT(findings_on(jar + "goal.collect.LETTER = 6", open_rows + "? JAR ? ?"), IsEmpty());
    EXPECT_THAT(findings_on(jar + "goal.collect.LETTER = 7", open_rows + "? JAR ? ?"), refusal_of("at most 6", ""));
    EXPECT_THAT(findings_on("goal.collect.W = 50\nspawners.SNOW.W = 100", "?+SNOW ? ? ?\n" + open_rows), IsEmpty());
}

TEST(LevelReach, FollowsAnIngredientPastWallsAndThroughPortals) {
    const auto with = [](const std::string& foot, const std::string& top) {
        return findings_on("goal.ingredients = true", "$+| ? ? ?" + top + "\n?+| ? ? ?\n?+|" + foot + " ? ? ?=");
    };
    EXPECT_THAT(with("", ""), refusal_of("the ingredient at 0,0 has no way", " 0,0"));
    EXPECT_THAT(with("+IN1", "+OUT1"), IsEmpty());
}

TEST(LevelReach, RefusesFloorsCoversAndTreasuresThatStay) {
    EXPECT_THAT(findings_on("goal.treasures = true", open_rows + "?+GRASS+T1 #+GRASS+T1 ? ?"),
                refusal_of("nothing can uncover the treasure at 1,3", " 1,3"));
    EXPECT_THAT(findings_on("goal.collect.MOSS = 'all'", open_rows + "?+MOSS MAIL+MOSS ? ?"),
                refusal_of("the MOSS at 1,3 is under a block that nothing removes", " 1,3"));
    const std::string nook = "\n. . . .\n. . . ";
    EXPECT_THAT(findings_on("specials = []\ngoal.covers = true", open_rows + nook + "?+ICE"),
                refusal_of("no match can reach the ICE at 3,4", " 3,4"));
    EXPECT_THAT(findings_on("specials = []\ngoal.collect.CARPET = 'all'", open_rows + "?+CARPET ? ? ?" + nook + "?"),
                refusal_of("no match can spread the CARPET to 3,5", " 3,5"));
}

}  // namespace
}  // namespace match3
