#include "tests/unit/server/backend_fixture.hpp"

namespace match3::server {
namespace {

using testing::HasSubstr;
using Api = NodeFixture;

TEST_F(Api, TheSameKeyGivesTheSameGuestAndNoTokenIsStored) {
    const std::string body = R"({"requestKey": "0123456789abcdef0123456789abcdef"})";
    const Response first = http("POST", "/api/v1/guests", "", body);
    restart();
    EXPECT_EQ(http("POST", "/api/v1/guests", "", body).body, first.body);
    const std::string token = parsed<v1::CreateGuestResponse>(first.body).token();
    std::vector<std::string> stored;
    machine.database.run("SELECT hash FROM tokens", {}, [&](const Row& row) { stored.emplace_back(row.bytes(0)); });
    EXPECT_THAT(stored, testing::ElementsAre(view(sha256({token}))));
    EXPECT_NE(new_guest(), new_guest());
}

TEST_F(Api, ABadRequestGetsItsStatusAndCode) {
    for (const char* body : {"{", "[]", R"({"requestKey": "short"})", R"({"key": 1})", "\xff\xfe"}) {
        EXPECT_THAT(http("POST", "/api/v1/guests", "", body), FailsWith(400, v1::ERROR_CODE_MALFORMED)) << body;
    }
    EXPECT_THAT(http("GET", "/api/v1/guests"), FailsWith(405, v1::ERROR_CODE_METHOD_NOT_ALLOWED));
    for (const char* path : {"/api/v2/levels", "/api/v1/games//replay", "/api/v1/games/a/b/replay", ""}) {
        EXPECT_THAT(http("GET", path), FailsWith(404, v1::ERROR_CODE_NOT_FOUND)) << path;
    }
    EXPECT_THAT(http("GET", "/api/v1/games?before=x", new_guest()), FailsWith(400, v1::ERROR_CODE_MALFORMED));
}

TEST_F(Api, AReplayIsItsPlayersOnceTheGameHasEnded) {
    Phone& phone = start("last");
    const std::string path = "/api/v1/games/" + phone.game_id + "/replay";
    EXPECT_THAT(http("GET", path, phone.token), FailsWith(409, v1::ERROR_CODE_GAME_UNFINISHED));
    play_hint(phone);
    EXPECT_THAT(http("GET", path, new_guest()), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));

    const auto game = verify_replay(http("GET", path, phone.token).body);
    ASSERT_TRUE(game);
    EXPECT_EQ(game->ending.seats[0].score, phone.state.score());
    restart();
    EXPECT_THAT(parsed<v1::ListKeysResponse>(http("GET", "/api/v1/keys").body).public_keys(),
                testing::ElementsAre(to_hex(game->signer)));
}

TEST_F(Api, TheCampaignShowsLocksAndBestScores) {
    Phone& phone = sign_in();
    std::uint32_t best = 0;
    for (int game = 0; game < 8; ++game) {
        enter(phone, request_game(phone, "MODE_CAMPAIGN", "easy").game_assigned().game_id());
        play_hint(phone);
        best = std::max(best, play_hint(phone).state().score());
    }
    const auto levels = parsed<v1::GetCampaignResponse>(http("GET", "/api/v1/campaign", phone.token).body).levels();
    ASSERT_EQ(levels.size(), 3);
    EXPECT_EQ(levels[0].best_score(), best);
    EXPECT_EQ(levels[0].level().goal().score(), 60U);
    EXPECT_TRUE(levels[0].won() && levels[1].unlocked());
    EXPECT_FALSE(levels[1].won() || levels[2].unlocked());
}

TEST_F(Api, HistoryIsPagedNewestFirst) {
    Phone& phone = sign_in();
    std::vector<std::string> played;
    for (int game = 0; game < 55; ++game) {
        enter(phone, request_game(phone, "MODE_SOLO", "last").game_assigned().game_id());
        play_hint(phone);
        played.insert(played.begin(), phone.game_id);
    }
    std::vector<std::string> listed;
    for (const int expected : {50, 5, 0}) {
        const std::string query = listed.empty() ? "" : "?before=" + listed.back();
        const auto page = parsed<v1::ListGamesResponse>(http("GET", "/api/v1/games" + query, phone.token).body);
        EXPECT_EQ(page.games_size(), expected);
        for (const v1::GameSummary& game : page.games()) listed.push_back(game.game_id());
    }
    EXPECT_EQ(listed, played);
}

TEST_F(Api, OneAddressGetsOnlySoManyGuests) {
    machine.limits.guests_per_minute = 3;
    for (int i = 0; i < 3; ++i) EXPECT_EQ(http("POST", "/api/v1/guests").status, 200);
    EXPECT_THAT(http("POST", "/api/v1/guests"), FailsWith(429, v1::ERROR_CODE_RATE_LIMITED));
    wait(21s);
    EXPECT_EQ(http("POST", "/api/v1/guests").status, 200);
}

TEST_F(Api, OperatorsSeeWhatIsGoingOn) {
    play_hint(start("classic"));
    const auto status = parsed<v1::GetStatusResponse>(http("GET", "/admin/v1/status", Machine::admin_token).body);
    EXPECT_EQ(status.connections(), 1U);
    EXPECT_EQ(status.live_games(), 1U);
    EXPECT_THAT(http("GET", "/metrics").body, HasSubstr("\nmatch3_moves_total 1\n"));
}

}  // namespace
}  // namespace match3::server
