// The check that a server's start, a reload and the tools share.

#include "match3/level_file/level_check.hpp"

#include <gmock/gmock.h>

#include <filesystem>

#include "tests/unit/core/level_folder.hpp"

namespace match3 {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using Lines = std::vector<std::string>;

class SharedCheck : public LevelFolder {
protected:
    /// Each as "SEVERITY FILE:LINE: CAUSE", with the file's path inside the folder.
    [[nodiscard]] Lines lines_of(const CheckedLevels& checked) const {
        Lines lines;
        for (const auto& [severity, problem] : checked.findings) {
            const std::string_view what = problem.what();
            lines.push_back(std::array{"refusal ", "mistake ", "warning "}[static_cast<int>(severity)] +
                            std::string(what.substr(what.starts_with(folder_) ? folder_.size() + 1 : 0)));
        }
        EXPECT_EQ(checked.refusal.has_value(), testing::Value(lines, testing::Contains(StartsWith("refusal"))));
        return lines;
    }

    [[nodiscard]] Lines findings() const { return lines_of(check_level_folder(folder_, settings_)); }

    /// Of a folder with this one file, which must be those of the file alone.
    Lines findings_with(const std::string& name, const std::string& text) {
        write(name, text);
        Lines found = findings();
        EXPECT_EQ(lines_of(check_level_file(folder_ + "/" + name, settings_)), found);
        std::filesystem::remove(folder_ + "/" + name);
        return found;
    }

    LevelSettings settings_{{{Mode::timed, "modern"}, {Mode::race, "modern"}, {Mode::duel, "modern"}},
                            {{"dusk", {"checker", "plain"}}, {"meadow", {"checker", "plain", "moss"}}}};
};

TEST_F(SharedCheck, FindsNothingInTheBuiltInLevels) {
    EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(SharedCheck, RefusesACampaignLevelThatHasNoEnd) {
    EXPECT_THAT(
        findings_with("campaign/new.toml", "# To do."),
        ElementsAre(StartsWith("refusal campaign/new.toml: the file is empty, so this campaign level has no end")));
    EXPECT_THAT(findings_with("level-01.toml", "name = 'Cut off'"),
                ElementsAre(StartsWith("refusal level-01.toml: this campaign level has no end")));
    for (const char* text : {"moves = 5", "seconds = 5", "goal.score = 50", "goal.collect.R = 5"}) {
        EXPECT_THAT(findings_with("campaign/new.toml", text), IsEmpty()) << text;
    }
    EXPECT_THAT(findings_with("practice.toml", ""), IsEmpty());
}

TEST_F(SharedCheck, RefusesALevelThatADuelCannotBePlayedOn) {
    settings_.mode_levels = {{Mode::duel, "modern"}};
    for (const std::string key : {"moves = 20", "seconds = 20", "goal.score = 20"}) {
        EXPECT_THAT(findings_with("modern.toml", "colors = 6\n" + key),
                    ElementsAre(StartsWith(R"(refusal modern.toml:2: duel-level cannot be "modern": a duel's level)")));
    }
    EXPECT_THAT(findings_with("modern.toml", "spawn.'R!9' = 5"), ElementsAre(StartsWith("refusal modern.toml: duel")));
    EXPECT_THAT(findings_with("classic.toml", "moves = 20"), IsEmpty());
}

TEST_F(SharedCheck, RefusesAFolderThatLacksTheLevelOfAMode) {
    settings_.mode_levels[Mode::race] = "track";
    EXPECT_THAT(findings(), ElementsAre(R"(refusal track.toml: race-level cannot be "track": there is no such level)"));
    EXPECT_THAT(findings_with("track.toml", "movs = 1"), ElementsAre(HasSubstr("unknown key")));
}

TEST_F(SharedCheck, NamesWhatWouldEndATimedGameOrARaceBeforeItsClock) {
    settings_.mode_levels = {{Mode::timed, "dash"}};
    EXPECT_THAT(findings_with("dash.toml", "goal.score = 500"),
                ElementsAre(R"(mistake dash.toml:1: timed-level is "dash", which ends as soon as its goal is met, )"
                            "but a timed game should run to its clock"));
    EXPECT_THAT(findings_with("dash.toml", "goal.score = 500\nseconds = 9"), IsEmpty());
    settings_.mode_levels = {{Mode::race, "level-25"}};
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("built-in campaign/level-25.toml: race-level"),
                                        HasSubstr("when its moves run out"), HasSubstr("its goal is met")));
}

TEST_F(SharedCheck, NamesAMisspeltLookWithTheNearestOne) {
    EXPECT_THAT(findings_with("a.toml", "theme = 'medow'\ntile = 'chekcer'"),
                ElementsAre(R"(mistake a.toml:1: unknown theme "medow"; did you mean "meadow"?)",
                            R"(mistake a.toml:2: unknown tile "chekcer"; did you mean "checker"?)"));
    EXPECT_THAT(findings_with("a.toml", "theme = 'Meadow'\ntile = 'MOSS'"), IsEmpty());
    EXPECT_THAT(findings_with("a.toml", "tile = 'moss'"), ElementsAre(HasSubstr("unknown tile")));
    settings_.themes.clear();
    EXPECT_THAT(findings_with("a.toml", "theme = 'medow'"), IsEmpty());
}

TEST_F(SharedCheck, WarnsOfAGoalOfGrowthThatIsNotWhatItSeems) {
    const auto asking = [&](const std::string& count) {
        return findings_with("a.toml",
                             "goal.collect.'%' = " + count + "\nboard = '''\n? ? ? ?\n? ? ? ?\n? ? ? ?\n% % ? ?'''");
    };
    EXPECT_THAT(asking("3"),
                ElementsAre(StartsWith("warning a.toml:1: the goal asks for 3 % and the board has 2, so it "
                                       "gets out of reach")));
    EXPECT_THAT(asking("true"), ElementsAre(HasSubstr("it can be met with some left")));
    EXPECT_THAT(asking("2"), IsEmpty());
}

TEST_F(SharedCheck, NamesWhatAWordProcessorHasPutIntoALine) {
    EXPECT_THAT(findings_with("a.toml", "moves = 5\nname = \u201cPond\u201d"), ElementsAre(HasSubstr("curly quotes")));
    EXPECT_THAT(findings_with("a.toml", "\nmoves\u00a0= 5"), ElementsAre(HasSubstr("no-break space")));
    EXPECT_THAT(findings_with("a.toml", "name = '\u201cA\u201d'\nmoves ="),
                ElementsAre(testing::Not(HasSubstr("curly"))));
}

TEST_F(SharedCheck, NamesLevelsThatItDoesNotLoad) {
    for (const char* name : {"Campaign/a.toml", "campaign/world-2/deep/b.toml", "c.toml.txt", ".drafts/d.toml",
                             "art/.git/e.toml", "art/f.png"}) {
        write(name, "moves = 5");
    }
    EXPECT_THAT(
        findings(),
        ElementsAre(StartsWith(R"(mistake Campaign: the levels in this subfolder, such as "a.toml", are not)"),
                    StartsWith("mistake c.toml.txt: not loaded"),
                    StartsWith(R"(mistake campaign/world-2: the levels in this subfolder, such as "deep/b.toml")")));
    EXPECT_THAT(lines_of(check_campaign_folder(folder_ + "/campaign", settings_)), ElementsAre(HasSubstr("world-2")));
    EXPECT_EQ(load_levels(folder_).size(), load_levels().size());
}

}  // namespace
}  // namespace match3
