#include "match3/verify.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

namespace {

using Replay = std::unique_ptr<const match3_replay, decltype(&match3_replay_free)>;
using Level = std::unique_ptr<const match3_level, decltype(&match3_level_free)>;

// As docs/replay-format.md has them.
constexpr const char* golden_signer = "9be3287795907809407e14439ff198d5bfc7dce6f9bc743cb369146f610b4801";
constexpr const char* classic_hash = "9663533edc1801925290d777ab0c3a46511884c698334a4487efbbf4873d6149";
constexpr const char* stranger = "0000000000000000000000000000000000000000000000000000000000000001";

std::string contents_of(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

Replay verify(const std::string& file, const std::vector<const char*>& keys) {
    return {match3_replay_verify(file.data(), file.size(), keys.data(), keys.size()), match3_replay_free};
}

Level load(const std::string& text) {
    return {match3_level_load(text.data(), text.size(), "levels/pond.toml"), match3_level_free};
}

const std::string classic_game = contents_of(MATCH3_TESTS "/golden/games/classic-1.m3replay");

TEST(VerifyLibrary, AValidReplayGivesItsResultAndTheHashOfItsLevel) {
    const Replay replay = verify(classic_game, {stranger, golden_signer});
    ASSERT_EQ(replay->fault, MATCH3_REPLAY_VALID) << replay->reason;
    ASSERT_EQ(replay->seat_count, 1U);
    EXPECT_THAT(*replay->seats[0], testing::FieldsAre(testing::_, 1, 1020, 23, testing::_, 0));
    EXPECT_STREQ(replay->level_hash, classic_hash);
    EXPECT_STREQ(load(contents_of(MATCH3_TESTS "/golden/levels/classic.toml"))->hash, classic_hash);
}

TEST(VerifyLibrary, AReplayThatCannotBeTrustedGivesNoResult) {
    std::string changed = classic_game;
    changed.at(100) ^= 1;
    const auto expect_fault = [](const Replay& replay, std::uint32_t fault) {
        EXPECT_EQ(replay->fault, fault) << replay->reason;
        EXPECT_EQ(replay->seat_count, 0U);
    };
    expect_fault(verify(classic_game, {stranger}), MATCH3_REPLAY_UNTRUSTED);
    expect_fault(verify(classic_game, {}), MATCH3_REPLAY_BAD_KEY);
    expect_fault(verify(classic_game, {golden_signer, "9be3"}), MATCH3_REPLAY_BAD_KEY);
    expect_fault(verify(changed, {golden_signer}), MATCH3_REPLAY_BAD_SIGNATURE);
    expect_fault(verify("", {golden_signer}), MATCH3_REPLAY_CUT_SHORT);
    expect_fault(verify("moves = 3", {golden_signer}), MATCH3_REPLAY_NOT_A_REPLAY);
}

TEST(VerifyLibrary, EveryReplayOfTheFirstReleaseIsValid) {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(MATCH3_TESTS "/release/0.1/replays")) {
        const std::string file = contents_of(entry);
        const Replay replay(match3_replay_verify_any_signer(file.data(), file.size()), match3_replay_free);
        EXPECT_EQ(replay->fault, MATCH3_REPLAY_VALID) << entry << replay->reason;
        ++count;
    }
    EXPECT_GT(count, 5);
}

TEST(VerifyLibrary, ALevelGivesItsNumbersOrEachMistakeWithItsLine) {
    const Level good = load("name = 'Pond'\nmoves = 20\ngoal = { score = 500 }\n");
    ASSERT_EQ(good->problem_count, 0U) << good->problems[0]->message;
    EXPECT_STREQ(good->id, "pond");
    EXPECT_STREQ(good->title, "Pond");
    EXPECT_EQ(good->move_limit, 20U);
    EXPECT_EQ(good->goal_score, 500U);

    const Level bad = load("mooves = 20\n\ncolors = 99\n");
    ASSERT_EQ(bad->problem_count, 2U);
    EXPECT_THAT(*bad->problems[0], testing::FieldsAre(1, testing::HasSubstr("mooves")));
    EXPECT_EQ(bad->problems[1]->line, 3U);
    EXPECT_STREQ(bad->hash, "");
    EXPECT_EQ(load("moves = = \xff")->problem_count, 1U);
}

}  // namespace
