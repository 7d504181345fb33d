#include <gmock/gmock.h>

#include "mobile_client/viewer/core/projector.hpp"
#include "tests/golden/golden.hpp"
#include "tests/unit/replay/draft.hpp"

namespace match3 {
namespace {

using testing::HasSubstr;

static_assert(rules_version > first_rules_version);

LevelFile level_of(std::uint32_t version) {
    return parse_level("moves = 5\nrules_version = " + std::to_string(version), "level.toml");
}

/// The game at the end of a replay, as the viewer plays it.
Game watched(std::string_view file) {
    auto projector = viewer::Projector::open(file);
    MATCH3_CHECK(projector);
    for (std::size_t i = 0; i < projector->points().size(); ++i) projector->step();
    return projector->game();
}

TEST(LaterRules, KeepTheGoldenGames) {
    for (const golden::GoldenGame& game : golden::golden_games()) {
        EXPECT_EQ(golden::hash_of(game.level, game.seed, game.record), game.hash) << game.name;
        EXPECT_EQ(encode_level(game.level->spec()), game.record.level) << game.name;
        ASSERT_EQ(fault_in(std::string(game.replay)), "none") << game.name;
        EXPECT_EQ(watched(game.replay).ending(), game.record.ending) << game.name;
    }
}

TEST(LaterRules, LeaveALevelFileWithNoVersionAtTheFirst) {
    const LevelSpec spec = parse_level("moves = 5", "level.toml").level->spec();
    EXPECT_EQ(spec.rules, 1);
    EXPECT_EQ(encode_level(spec), encode_level(level_of(1).level->spec()));
    EXPECT_NE(encode_level(spec), encode_level(level_of(2).level->spec()));
}

TEST(LaterRules, PlayVerifyAndShowEachGameByItsOwnVersion) {
    for (std::uint32_t version = first_rules_version; version <= rules_version; ++version) {
        const Draft draft(level_of(version));
        const std::string file = draft.file();
        const auto verified = verify_replay(file);
        ASSERT_TRUE(verified) << verified.error();
        EXPECT_EQ(verified->opening.rules, version);
        EXPECT_EQ(verified->ending.seats.at(0).moves, 5);

        const Game shown = watched(file);
        EXPECT_EQ(shown.level().spec().rules, version);
        EXPECT_EQ(shown.ending(), verified->ending);
    }
}

TEST(LaterRules, RefuseAGameWhoseVersionIsNotItsLevels) {
    Draft draft(level_of(2));
    draft.record.opening.rules = 1;
    draft.replace_level(draft.level);
    EXPECT_EQ(fault_in(draft.file()), "the game follows rules version 1, and its level version 2");
}

TEST(LaterRules, NameTheVersionOfWhatIsLaterStill) {
    const std::string version = std::to_string(rules_version + 1);
    const auto problems = check_level("portals = 2\nrules_version = " + version, "level.toml");
    ASSERT_EQ(problems.size(), 1);
    EXPECT_THAT(problems[0].what(), HasSubstr("level.toml:2: the level needs rules version " + version));

    Draft draft(level_of(2));
    LevelSpec spec = level_of(2).level->spec();
    spec.rules = rules_version + 1;
    EXPECT_THAT(decode_level(encode_level(spec)).error(), HasSubstr("needs rules version " + version));

    // Such a level will have fields that this build does not know, as field 31 here.
    draft.record.opening.rules = spec.rules;
    draft.replace_level(encode_level(spec) + "\xf8\x01\x01");
    EXPECT_THAT(fault_in(draft.file()), HasSubstr("the game follows rules version " + version));
}

}  // namespace
}  // namespace match3
