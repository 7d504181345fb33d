#include "server/audit/audit.hpp"
#include "tests/unit/server/game_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

class LevelLeaderboards : public GameFixture {
protected:
    void serve_level(const std::string& text) { serve(chapter("a"), {{"levels/a.toml", text}}); }

    /// The id and the number of players of the level's, which the list of leaderboards must have too.
    std::pair<std::string, std::uint32_t> present(const Phone& phone) {
        const v1::Leaderboard own = board(phone, "level.a").leaderboard();
        const auto list = read<v1::ListLeaderboardsResponse>(phone, "leaderboards");
        EXPECT_EQ(list.leaderboards().rbegin()->DebugString(), own.DebugString());
        return {own.id(), own.players()};
    }

    const std::string first = easy_level;
    const std::string edited = first + "colors = 5";
};

TEST_F(LevelLeaderboards, AnEditOfThePlayStartsAFreshOneAndKeepsTheOld) {
    serve_level(first);
    Phone& ada = sign_in();
    Phone& bob = sign_in();
    win(ada, "a");
    enter(bob, request_game(bob, "MODE_CAMPAIGN", "a").game_assigned().game_id());

    serve_level(edited);
    const auto [fresh, players] = present(ada);
    EXPECT_THAT(fresh, testing::MatchesRegex("level[.]a[.][0-9a-f]{16}"));
    EXPECT_EQ(players, 0U);
    EXPECT_EQ(read<v1::GetMapResponse>(ada, "map").stars(), 3U);

    // A game in progress counts for the version that it began on.
    play_hint(bob);
    EXPECT_THAT(ranks(ada, "level.a"), IsEmpty());
    const std::string old = read<v1::ExportResponse>(ada, "me/export").leaderboards(0).id();
    EXPECT_THAT(ranks(ada, old), SizeIs(2));

    win(ada, "a");
    EXPECT_THAT(summary(ada).leaderboards(), ElementsAre(fresh));
    EXPECT_EQ(present(ada), std::pair(fresh, 1U));

    serve_level(first);
    EXPECT_EQ(present(ada), std::pair(std::string("level.a"), 2U));
    EXPECT_THAT(ranks(ada, fresh), SizeIs(1));
    const auto fail = [](const AuditProblem& problem) { ADD_FAILURE() << problem.reason; };
    EXPECT_EQ(audit(machine.database, {}, {fail}).entries, 3);
}

TEST_F(LevelLeaderboards, OtherEditsKeepIt) {
    serve_level(first);
    Phone& phone = sign_in();
    win(phone, "a");
    serve_level("name = 'New'\ntile = 'plain'\nmoves = 1\ngoal = { score = 10 }\nstars = [10, 500, 900]");
    win(sign_in(), "a");
    EXPECT_EQ(present(phone), std::pair(std::string("level.a"), 2U));
}

TEST_F(LevelLeaderboards, OneOfTheFirstReleaseStaysWithTheVersionThatWasPlayed) {
    serve_level(first);
    Phone& phone = sign_in();
    win(phone, "a");
    machine.database.transaction(Access::write, [&] {
        machine.database.script("UPDATE campaign SET levels = NULL; UPDATE leaderboards SET version = NULL");
    });
    EXPECT_EQ(present(phone).second, 1U);
    serve_level(edited);
    EXPECT_EQ(present(phone).second, 0U);
    serve_level(first);
    EXPECT_EQ(present(phone), std::pair(std::string("level.a"), 1U));
}

}  // namespace
}  // namespace match3::server
