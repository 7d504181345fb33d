#include "tests/unit/server/node_fixture.hpp"

namespace match3::server {
namespace {

using LaterRulesOnTheServer = NodeFixture;

TEST_F(LaterRulesOnTheServer, GamesOfBothVersionsArePlayedRecoveredAndVerified) {
    capabilities = "[1, 2, 3, 4, 5, 6, 7, 9]";
    machine.levels = {parse_level("moves = 2", "old.toml"), parse_level("moves = 2\nrules_version = 2", "new.toml")};
    restart();
    const std::map<std::uint32_t, Phone*> phones{{1, &start("old")}, {2, &start("new")}};
    for (const auto& [version, phone] : phones) play_hint(*phone);

    // A game keeps its version when its level's file moves on.
    machine.levels = {parse_level("moves = 2\nrules_version = 2", "old.toml")};
    restart();
    for (const auto& [version, phone] : phones) {
        Phone& back = sign_in(phone->token);
        EXPECT_EQ(enter(back, phone->game_id).snapshot().rules_version(), version);
        EXPECT_TRUE(play_hint(back).state().has_ending());
        EXPECT_EQ(record_of(back).opening.rules, version);
    }
}

}  // namespace
}  // namespace match3::server
