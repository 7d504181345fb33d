#include <boost/json/serialize.hpp>
#include <csignal>

#include "tests/support/guest.hpp"

namespace match3::e2e {
namespace {

namespace json = boost::json;
using testing::HasSubstr;

TEST(RealServer, AGameGoesOnAfterAKillAndItsReplayVerifies) {
    Server server;
    Guest guest(server, "MODE_CAMPAIGN", "");
    EXPECT_EQ(guest.snapshot.at("level"), "level-01");
    for (int move = 0; move < 7; ++move) guest.play_hint();

    server.stop(SIGKILL);
    server.start();
    EXPECT_EQ(text_at(guest.sign_in(), "/unfinished/0/gameId"), guest.game_id);
    EXPECT_EQ(guest.socket->ask(guest.join()).at_pointer("/snapshot/state"), guest.state);
    for (int move = 7; move < 20; ++move) guest.play_hint();
    EXPECT_EQ(guest.state.at_pointer("/ending/reason"), "END_REASON_OUT_OF_MOVES");

    const TempFolder folder;
    const std::string file =
        folder.write("game.m3replay", http(server.port, "GET", "/api/v1/games/" + guest.game_id + "/replay",
                                           {{"Authorization", "Bearer " + guest.token}})
                                          .body);
    const std::string key = text_at(http(server.port, "GET", "/api/v1/keys").json(), "/publicKeys/0");
    server.stop(SIGKILL);
    const Exit verified = run({"match3", "verify", file, "--key", key});
    EXPECT_EQ(verified.status, 0);
    EXPECT_THAT(verified.out, HasSubstr("with " + json::serialize(guest.state.at("score")) + " points in 20 moves"));
}

TEST(RealServer, KillsUnderLoadLoseAndDoubleNoMove) {
    Server server;
    Process load(
        {"match3", "load", "--url", server.url(), "--players", "40", "--flat-out", "--seconds", "8", "--json"});
    int kills = 0;
    for (; kills < 4; ++kills) {
        wait_until("play is under way", [&] {
            return load.has_ended() || (server.metric(R"(match3_live_games{mode="solo"})") >= 40 &&
                                        server.metric("match3_moves_total") > 300);
        });
        if (load.has_ended()) break;
        server.stop(SIGKILL);
        server.start();
    }
    const Exit exit = load.wait();
    ASSERT_EQ(exit.status, 0) << exit.out << exit.err;
    EXPECT_GT(kills, 0);
    EXPECT_GE(exit.json().at("reconnects").as_int64(), 40);
    EXPECT_EQ(exit.json().at("lost_moves"), 0);
    EXPECT_EQ(exit.json().at("doubled_moves"), 0);
}

// Shows that the test above can fail.
TEST(RealServer, LoadNoticesMovesThatAServerForgets) {
    Server server;
    Process load(
        {"match3", "load", "--url", server.url(), "--players", "2", "--rate", "50", "--seconds", "6", "--json"});
    const auto play_on = [&] {
        wait_until("moves are made", [&] { return server.metric("match3_moves_total") > 40; });
    };
    play_on();
    server.stop(SIGTERM);
    const std::string old_database = contents_of(server.data.path("match3.db"));
    server.start();
    play_on();
    server.stop(SIGTERM);
    server.data.write("match3.db", old_database);
    server.start();
    const Exit exit = load.wait();
    EXPECT_EQ(exit.status, 1);
    EXPECT_GE(exit.json().at("lost_moves").as_int64(), 30);
}

TEST(RealServer, LoadFailsIfTheServerNeverComesBack) {
    Server server;
    Process load({"match3", "load", "--url", server.url(), "--players", "3", "--rate", "50", "--seconds", "4",
                  "--warm-up", "0", "--json"});
    wait_until("moves are made", [&] { return server.metric("match3_moves_total") > 10; });
    server.stop(SIGKILL);
    const Exit exit = load.wait();
    EXPECT_EQ(exit.status, 1);
    EXPECT_EQ(exit.json().at("errors"), 3);
}

TEST(RealServer, SigtermTellsClientsToComeBackAndExitsCleanly) {
    Server server;
    Guest guest(server, "MODE_SOLO", "classic");
    guest.play_hint();
    kill(server.pid(), SIGTERM);
    EXPECT_EQ(guest.socket->close_code(), 4005);
    EXPECT_EQ(server.stop(0).status, 0);
    server.start();
    guest.sign_in();
    EXPECT_EQ(guest.socket->ask(guest.join()).at_pointer("/snapshot/state"), guest.state);
}

TEST(RealServer, ABadFrameEndsOnlyItsOwnConnection) {
    Server server;
    Guest bystander(server, "MODE_SOLO", "classic");

    JsonSocket malformed(server.port);
    EXPECT_EQ(malformed.ask("hello?").at_pointer("/error/code"), "ERROR_CODE_MALFORMED");
    EXPECT_EQ(malformed.close_code(), 4000);
    JsonSocket early(server.port);
    EXPECT_EQ(early.ask(R"({"move": {}})").at_pointer("/error/code"), "ERROR_CODE_OUT_OF_ORDER");
    JsonSocket binary(server.port);
    binary.send("{}", true);
    EXPECT_EQ(binary.close_code(), 4000);
    JsonSocket oversized(server.port);
    oversized.send(std::string(5'000, ' '));
    EXPECT_EQ(oversized.close_code(), 1009);

    bystander.play_hint();
    EXPECT_EQ(bystander.state.at("number"), 1);
}

TEST(RealServer, ABadRequestGetsAnErrorInJson) {
    Server server;
    const auto expect = [](const HttpAnswer& answer, int status, const char* code) {
        EXPECT_EQ(answer.status, status);
        EXPECT_EQ(answer.json().at_pointer("/error/code"), code);
    };
    expect(raw_http(server.port, "\x16\x03\x01 not HTTP\r\n\r\n"), 400, "ERROR_CODE_MALFORMED");
    expect(http(server.port, "POST", "/api/v1/guests", {}, std::string(100'000, ' ')), 413, "ERROR_CODE_TOO_LARGE");
    expect(http(server.port, "GET", "/", {{"Cookie", std::string(20'000, 'a')}}), 431, "ERROR_CODE_TOO_LARGE");
    expect(http(server.port, "GET", "/ws"), 400, "ERROR_CODE_MALFORMED");
    for (const char* path : {"/../match3.db", "/%2e%2e/admin-token", "/metrics", "/admin/v1/status"}) {
        expect(http(server.port, "GET", path), 404, "ERROR_CODE_NOT_FOUND");
    }
}

TEST(RealServer, TheClientIsInsideTheProgram) {
    Server server;
    HttpAnswer page = http(server.port, "GET", "/");
    EXPECT_THAT(page.body, HasSubstr("<canvas"));
    EXPECT_THAT(page.headers["Content-Security-Policy"], HasSubstr("default-src 'none'"));
    EXPECT_EQ(http(server.port, "GET", "/", {{"If-None-Match", page.headers["ETag"]}}).status, 304);
    HttpAnswer packed = http(server.port, "GET", "/?from=link", {{"Accept-Encoding", "gzip, br"}});
    EXPECT_EQ(packed.headers["Content-Encoding"], "br");
    EXPECT_LT(packed.body.size(), page.body.size());
}

TEST(RealServer, TheListsOfLevelsAreCompressedForThoseWhoAsk) {
    const Server server;
    const std::string token = "Bearer " + text_at(http(server.port, "POST", "/api/v1/guests").json(), "/token");
    for (const char* path : {"/api/v1/levels", "/api/v1/campaign"}) {
        HttpAnswer packed = http(server.port, "GET", path, {{"Authorization", token}, {"Accept-Encoding", "gzip"}});
        const HttpAnswer plain = http(server.port, "GET", path, {{"Authorization", token}});
        EXPECT_EQ(packed.headers["Content-Encoding"], "gzip");
        EXPECT_LT(packed.body.size() * 3, plain.body.size());
        EXPECT_FALSE(plain.json().at("levels").as_array().empty());
    }
}

TEST(RealServer, TheAdminTokenIsMadeOnceAndKeptWithTheData) {
    Server server;
    std::string token = contents_of(server.data.path("admin-token"));
    token.pop_back();
    server.stop(SIGKILL);
    server.start();
    EXPECT_EQ(http(server.admin_port, "GET", "/admin/v1/status").status, 401);
    EXPECT_EQ(
        http(server.admin_port, "GET", "/admin/v1/status", {{"Authorization", "Bearer " + token}}).json().at("ready"),
        true);
}

}  // namespace
}  // namespace match3::e2e
