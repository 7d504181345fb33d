#include "match3/level_file/level_file.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "tests/reference/levels.hpp"
#include "tests/unit/core/level_folder.hpp"

namespace match3 {
namespace {

LevelSpec spec_of(const std::string& text) {
    return parse_level(text, "quarry.toml").level->spec();
}

std::string problem_in(const std::function<void()>& read) {
    try {
        read();
    } catch (const FileProblem& problem) {
        return problem.what();
    }
    return "no problem";
}

std::string problem_with(const std::string& text) {
    return problem_in([&] { spec_of(text); });
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
    EXPECT_NE(text.find(old), std::string::npos) << old;
    for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
        text.replace(at, old.size(), with);
    }
    return text;
}

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

const std::string quarry = R"(colors = 5
specials = ["line", "blast"]
board = """
? ? R* ?
? # K  .
? ? X2 ?
"""
refill = ["R G", "", "K", ""]
[blocks.K]
color = "R"
rules = ["match", "fall"]
)";

TEST(LevelFile, WithNoKeysIsAnEndlessEightByEightWithSixColorsAndEverySpecial) {
    const LevelFile file = parse_level("", "some/folder/empty.toml");
    const LevelSpec& spec = file.level->spec();
    EXPECT_EQ(spec.board, Grid(8, 8));
    EXPECT_EQ(spec.colors, 6);
    EXPECT_EQ(spec.specials, (std::vector{Behavior::line, Behavior::blast, Behavior::bomb, Behavior::flyer}));
    EXPECT_EQ(std::tuple(spec.moves, spec.seconds, spec.goal.score), std::tuple(0U, 0U, 0U));
    EXPECT_EQ(file.id, "empty");
    EXPECT_EQ(file.look.title, "empty");
}

TEST(LevelFile, ItsLookIsReadAndChangesNoRule) {
    const LevelFile file =
        parse_level("name = 'Kies'\ntheme = 'Meadow'\ntile = 'plain'\ntouch = { swipe_distance = 0.5, tap_reach = 0 }",
                    "gravel.toml");
    EXPECT_EQ(std::tuple(file.look.title, file.look.theme, file.look.tile), std::tuple("Kies", "meadow", "plain"));
    EXPECT_EQ(file.look.touch.swipe_distance, 0.5F);
    EXPECT_EQ(file.look.touch.tap_reach, 0);
    EXPECT_EQ(file.look.touch.swipe_diagonal, 0.45F);
    EXPECT_EQ(file.level->spec(), spec_of(""));
}

TEST(LevelFile, TheBuiltInBlocksAreThoseOfTheRules) {
    const std::string board = "board = '''\nR!9 G!9 B!9 Y!9\nP!9 O!9 C!9 W!9\n$ ? ? ?\n? ? ? ?\nX # % ?'''";
    EXPECT_EQ(spec_of("colors = 8\n" + board).profiles, reference::built_in_profiles());
}

TEST(LevelFile, TheCampaignStartsWithThreeClassicLevels) {
    std::vector<LevelFile> levels = load_levels();
    std::erase_if(levels, [](const LevelFile& file) { return !file.in_campaign; });
    ASSERT_GE(levels.size(), 3);
    const std::pair<std::uint32_t, std::uint32_t> goals_and_moves[] = {{500, 20}, {900, 18}, {1050, 20}};
    for (std::size_t i = 0; i < std::size(goals_and_moves); ++i) {
        const LevelSpec& spec = levels[i].level->spec();
        EXPECT_EQ(std::pair(spec.goal.score, spec.moves), goals_and_moves[i]);
        EXPECT_EQ(spec.board, Grid(8, 8));
        EXPECT_EQ(spec.profiles, spec_of("specials = []").profiles);
    }
}

TEST(LevelFile, EachExampleInTheDocsIsALevel) {
    const std::string page =
        read_file(MATCH3_DOCS "/making-a-game.md", 1 << 20) + read_file(MATCH3_DOCS "/levels.md", 1 << 20);
    int examples = 0;
    for (auto at = page.find("```toml"); at != std::string::npos; at = page.find("```toml", at + 1), ++examples) {
        const std::size_t start = page.find('\n', at);
        const std::string example = page.substr(start, page.find("```", start) - start);
        if (example.starts_with("\n[[chapters]]")) continue;  // of game.toml
        EXPECT_EQ(problem_with(example), "no problem");
    }
    EXPECT_GE(examples, 3);
}

TEST(LevelFile, IsTheSameLevelHoweverItWasTypedOrSaved) {
    std::string lower_case = quarry;
    for (char& letter : lower_case) letter = static_cast<char>(std::tolower(letter));
    for (const std::string& text :
         {replaced(quarry, "\n", "\r\n"), "\xef\xbb\xbf" + quarry, replaced(quarry, " ", "\t"), lower_case,
          replaced(quarry, "\n", "\n    "), replaced(quarry, "\n", "  \n\n"), replaced(quarry, "? ", "?\xc2\xa0"),
          replaced(quarry, "\"", "'"), replaced(quarry, R"("line", "blast")", R"("Blast", "line", "line")"),
          "width = 4\nheight = 3\n" + quarry}) {
        EXPECT_EQ(spec_of(text), spec_of(quarry)) << text;
    }
}

TEST(LevelFile, AMistakeIsToldWithItsFileLineAndCause) {
    struct Mistake {
        const char* right;
        const char* wrong;
        const char* told;
    };
    const Mistake mistakes[] = {
        {"colors", "colours", R"(1: unknown key "colours"; did you mean "colors"?)"},
        {"colors = 5", "goal.scor = 5", R"(1: unknown key "scor"; did you mean "score"?)"},
        {"colors = 5", "zzz = 5", R"(1: unknown key "zzz"; expected one of name, tip, colors,)"},
        {"rules", "rule", R"(11: unknown key "rule"; did you mean "rules"?)"},
        {"= 5", "= 9", "1: colors must be a whole number from 3 to 8"},
        {"= 5", "= '5'", "1: colors must be a whole number from 3 to 8, without quotes"},
        {"= 5", "= 5\nmoves = 0", "2: moves must be a whole number from 1 to 10000"},
        {"= 5", "= 5\ngoal = 500", "2: goal must be a table"},
        {"= 5", "= 5\nname = ''", "2: name must be one line"},
        {"= 5", "= 5\ntouch.tap_reach = nan", "2: tap_reach must be a number from 0 to 1"},
        {"= 5", "= 5\nwidth = 5", "2: width is 5, but that of the board as drawn is 4"},
        {"= 5", "= 5\ncolors = 6", "2: Error while parsing key-value pair: cannot redefine"},
        {"blast", "blats", R"(2: unknown special "blats"; did you mean "blast"?)"},
        {"X2", "X4", R"(6: unknown block "X4")"},
        {"? # K", "?# K", R"(5: unknown block "?#"; put spaces between blocks)"},
        {"K  .", "K", "5: this row has 3 cells, but the first has 4"},
        {"? ? X2 ?\n", "", "3: the board must have 3 to 12 rows, not 2"},
        {"R* ?", "? ? ? ? ? ? ? ? ? ? ?", "4: the board must have 3 to 12 columns, not 13"},
        {"X2", "R", "4: these cells already match: 2,0 2,1 2,2"},
        {"?", "#", "3: the board cannot be dealt with a legal swap and no match"},
        {R"(, "K", "")", "", "8: refill lists 2 columns, but the board has 4"},
        {R"("K", "")", "\n'#', ''", "9: # cannot enter from above, because it does not fall"},
        {"R G", "R ?", "8: only blocks enter from above, not holes or random pieces"},
        {"blocks.K", "blocks.x1", R"(9: "x1" already means another block)"},
        {"color = \"R\"", "", R"(9: K has the "match" rule, so it needs a color)"},
        {"\"match\", ", "", R"(10: K has a color, so its rules must include "match")"},
        {"rules", "indestructible = true\nrules", "9: an indestructible block cannot match"},
        {"rules", "behavior = 'line'\nrules", "9: K would hit nothing"},
        {"rules", "areas = [[1, 2, 3]]\nrules", "11: an area is [left, top, right, bottom]"},
        {"rules", "areas = [[1, 0, -1, 0]]\nrules", "9: an area is [left, top, right, bottom], each from"},
    };
    for (const std::string line_end : {"\n", "\r\n"}) {
        for (const auto& [right, wrong, told] : mistakes) {
            const std::string expected = std::string("quarry.toml:") + told;
            const std::string text = replaced(replaced(quarry, right, wrong), "\n", line_end);
            EXPECT_EQ(problem_with(text).substr(0, expected.size()), expected);
        }
    }
}

TEST(LevelFile, InUtf16IsRefusedWithTheRemedy) {
    EXPECT_EQ(problem_with({"\xff\xfe#\0", 4}), "quarry.toml:1: the file is in UTF-16; save it as UTF-8");
}

TEST(LevelFile, AbsurdNestingIsRefused) {
    for (const std::string& text :
         {"a = " + repeated("[", 100'000), "a = " + repeated("{a=", 60'000), repeated("a.", 100'000) + "a = 1",
          "[" + repeated("a.", 100'000) + "a]", "[[" + repeated("a.", 100'000) + "a]]"}) {
        const std::string problem = problem_with(text);
        EXPECT_TRUE(problem.starts_with("quarry.toml:1: ") && problem.find("nested") != std::string::npos) << problem;
    }
}

TEST(LevelFile, AbsurdListsAreRefused) {
    std::string blocks;
    for (int i = 0; i < 300; ++i) blocks += "[blocks.N" + std::to_string(i) + "]\nrules = []\n";
    EXPECT_TRUE(problem_with(blocks).ends_with("the level has too many kinds of block"));
    EXPECT_EQ(problem_with(replaced(quarry, "R G", repeated("R ", 1'001))),
              "quarry.toml:8: the pieces listed for a column may be at most 1000");
}

std::string problem_in_folder(const std::string& folder) {
    return replaced(problem_in([&] { std::ignore = load_levels(folder); }), folder, "DIR");
}

TEST_F(LevelFolder, AddsLevelsInTheOrderOfTheirIdsAndReplacesBuiltInOnes) {
    write("a-quarry.toml", quarry);
    write("level-02.toml", "moves = 7");
    write("campaign/level-01b.TOML", "moves = 9");
    write("notes.txt", "no level");
    write("._a-quarry.toml", "no level");
    const std::vector<LevelFile> levels = load_levels(folder_);
    ASSERT_EQ(levels.size(), load_levels().size() + 2);
    EXPECT_TRUE(std::ranges::is_sorted(levels, {}, &LevelFile::id));

    const auto moves_and_campaign = [&](const std::string& id) {
        const LevelFile& file = levels.at(std::ranges::find(levels, id, &LevelFile::id) - levels.begin());
        return std::pair(file.level->spec().moves, file.in_campaign);
    };
    EXPECT_EQ(moves_and_campaign("a-quarry"), std::pair(0U, false));
    EXPECT_EQ(moves_and_campaign("level-01b"), std::pair(9U, true));
    EXPECT_EQ(moves_and_campaign("level-02"), std::pair(7U, true));
}

TEST_F(LevelFolder, NamesTheFileWithAMistake) {
    write("good.toml", "");
    write("campaign/bad.toml", "\nmove = 3");
    EXPECT_EQ(problem_in_folder(folder_), R"(DIR/campaign/bad.toml:2: unknown key "move"; did you mean "moves"?)");
}

TEST_F(LevelFolder, RefusesTwoLevelsWithOneId) {
    write("twin.toml", "");
    write("campaign/twin.toml", "moves = 1");
    EXPECT_EQ(problem_in_folder(folder_), "DIR/campaign/twin.toml: another level has the id twin");
}

TEST_F(LevelFolder, RefusesANameThatIsNoId) {
    write("my level.toml", "");
    EXPECT_TRUE(problem_in_folder(folder_).starts_with("DIR/my level.toml: the file's name is the level's id"));
}

TEST_F(LevelFolder, RefusesAHugeFile) {
    write("huge.toml", repeated("#", 256 * 1024));
    EXPECT_EQ(find_level(folder_ + "/huge.toml").id, "huge");
    write("huge.toml", repeated("#", 256 * 1024 + 1));
    EXPECT_EQ(problem_in_folder(folder_), "DIR/huge.toml: the file is over 256 KB");
}

TEST_F(LevelFolder, MustExist) {
    EXPECT_THROW(std::ignore = load_levels(folder_ + "/missing"), UnreadableFile);
    EXPECT_THROW(std::ignore = find_level(folder_ + "/missing.toml"), UnreadableFile);
}

TEST(BuiltInLevel, AMistypedIdSuggestsTheNearest) {
    EXPECT_EQ(problem_in([] { std::ignore = find_level("clasic"); }),
              R"(clasic: no such file, and unknown built-in level "clasic"; did you mean "classic"?)");
}

}  // namespace
}  // namespace match3
