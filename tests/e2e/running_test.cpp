#include <sys/stat.h>

#include <boost/json/parse.hpp>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "tests/support/guest.hpp"

namespace match3::e2e {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

TEST(Running, CheckConfigShowsTheSettingsButNoSecretAndTouchesNothing) {
    const TempFolder folder;
    const std::string config = folder.write("match3.toml", "guests = false\ntrusted_proxies = ['::1', '10.0.0.0/8']\n");
    const Exit exit =
        run({"match3-server", "--check-config", "--config", config, "--data", folder.path("new")},
            {"MATCH3_ADMIN_TOKEN=a-long-enough-secret", "MATCH3_LOG_FROMAT=json", "MATCH3_SERVICE_HOST=10.0.0.1"});
    EXPECT_EQ(exit.status, 0);
    EXPECT_THAT(exit.out, testing::ContainsRegex("guests +off +.file."));
    EXPECT_THAT(exit.out, Not(HasSubstr("a-long-enough-secret")));
    EXPECT_THAT(exit.err, testing::AllOf(HasSubstr(R"(did you mean "LOG_FORMAT"?)"), Not(HasSubstr("SERVICE"))));
    EXPECT_FALSE(fs::exists(folder.path("new")));

    const TempFolder levels;
    levels.write("bad.toml", "movs = 1");
    EXPECT_THAT(run({"match3-server", "--check-config", "--levels", levels.path()}).err, HasSubstr("bad.toml:1: "));
}

TEST(Running, TheAdminTokenCanComeFromAFileAsEditorsSaveIt) {
    const TempFolder folder;
    const Server server({"--admin-token-file", folder.write("secret",
                                                            "\xef\xbb\xbf"
                                                            "a-secret-from-a-file\r\n")});
    EXPECT_EQ(
        http(server.admin_port, "GET", "/admin/v1/status", {{"Authorization", "Bearer a-secret-from-a-file"}}).status,
        200);
    EXPECT_FALSE(fs::exists(server.data.path("admin-token")));
}

TEST(Running, TheHealthCheckFollowsTheServerEvenWhenItIsFull) {
    Server server({"--max-connections", "1"});
    const Words check{"match3-server", "--health-check", "--admin-listen",
                      "0.0.0.0:" + std::to_string(server.admin_port)};
    const JsonSocket the_only_player(server.port);
    EXPECT_EQ(http(server.port, "GET", "/readyz").status, 503);
    EXPECT_EQ(server.metric(R"(match3_limits_hit_total{limit="connections"})"), 1);
    EXPECT_EQ(run(check).status, 0);
    kill(server.pid(), SIGSTOP);
    EXPECT_EQ(run(check).status, 1);
}

TEST(Running, AJsonLogNamesGamesAndPlayersButNoToken) {
    Server server({"--log-format", "json", "--log-level", "debug"});
    Guest guest(server, "MODE_SOLO", "classic");
    guest.socket->ask(R"({"resign": {}})");
    const std::string player = text_at(guest.sign_in(), "/playerId");
    guest.socket.reset();
    // Each token also goes where it does not belong.
    for (const std::string& token : {guest.token, server.admin_token()}) {
        for (const int port : {server.port, server.admin_port}) {
            for (const std::string& path : {std::string("/api/v1/me"), std::string("/admin/v1/status"), "/" + token}) {
                http(port, "GET", path, {{"Authorization", "Bearer " + token}}, token);
            }
        }
        JsonSocket(server.port).ask(R"({"hello": {"protocolVersion": ")" + token + "\"}}");
    }
    const Exit exit = server.stop(SIGTERM);
    const std::string& log = exit.err;
    EXPECT_THAT(exit.out + log, testing::AllOf(Not(HasSubstr(guest.token)), Not(HasSubstr(server.admin_token()))));

    std::map<std::string, boost::json::value> lines;
    std::istringstream text(log);
    for (std::string line; std::getline(text, line);)
        lines[text_at(boost::json::parse(line), "/message")] = boost::json::parse(line);
    EXPECT_EQ(text_at(lines["game finished"], "/game"), guest.game_id);
    EXPECT_EQ(text_at(lines["game finished"], "/player"), player);
    EXPECT_EQ(lines["game finished"].at("reason"), "resigned");
    EXPECT_EQ(lines["stopping"].at("level"), "info");
}

TEST(Running, ALogThatNobodyReadsHoldsUpNeitherPlayNorTheExit) {
    const TempFolder folder;
    ASSERT_EQ(mkfifo(folder.path("log").c_str(), 0600), 0);
    Server server({"--limits", "off"}, {"/bin/sh", "-c", R"(exec "$@" 2<> "$0")", folder.path("log")});
    const Exit bots = run({"match3", "bot", "--url", server.url(), "--mode", "solo", "--players", "50", "--games", "50",
                           "--resign-after", "1"});
    EXPECT_EQ(bots.status, 0);
    EXPECT_GT(server.metric("match3_log_lines_dropped_total"), 0);
    EXPECT_EQ(server.stop(SIGTERM).status, 0);
}

TEST(Running, SigtermUnderLoadLosesNoMove) {
    Server server;
    Process load(
        {"match3", "load", "--url", server.url(), "--players", "40", "--flat-out", "--seconds", "4", "--json"});
    wait_until("play is under way", [&] { return server.metric("match3_moves_total") > 300; });
    EXPECT_EQ(server.stop(SIGTERM).status, 0);
    server.start();
    const Exit exit = load.wait();
    EXPECT_EQ(exit.status, 0) << exit.out << exit.err;
    EXPECT_EQ(exit.json().at("lost_moves"), 0);
}

TEST(Running, LevelsReloadOnSighupAndABadFileLeavesTheOldOnes) {
    const TempFolder levels;
    levels.write("mine.toml", "moves = 3");
    Server server({"--levels", levels.path()});
    const auto moves = [&] { return Guest(server, "MODE_SOLO", "mine").state.at("movesLeft"); };
    levels.write("mine.toml", "moves = 4");
    kill(server.pid(), SIGHUP);
    wait_until("the level has changed", [&] { return moves() == 4; });

    levels.write("mine.toml", "moves = 5");
    const std::string bad = levels.write("not UTF-8 \xff.toml", "\nmovs = 1");
    const HttpAnswer refused = server.admin("POST", "levels/reload");
    EXPECT_EQ(refused.status, 422);
    EXPECT_THAT(text_at(refused.json(), "/error/message"), HasSubstr(R"(.toml:2: unknown key "movs")"));
    EXPECT_THAT(text_at(server.admin("GET", "status").json(), "/levelsProblem"), HasSubstr(".toml:2: "));
    EXPECT_EQ(http(server.port, "GET", "/api/v1/levels").json().at("problem"), "");
    EXPECT_EQ(server.metric("match3_levels_ok"), 0);
    EXPECT_EQ(moves(), 4);

    fs::remove(bad);
    EXPECT_EQ(server.admin("POST", "levels/reload").json().at_pointer("/changed/0"), "mine");
    EXPECT_EQ(server.metric("match3_levels_ok"), 1);
}

TEST(Running, EachClientOfATrustedProxyHasItsOwnLimit) {
    for (const bool trusted : {true, false}) {
        const Server server(
            {"--max-guests-per-minute", "1", "--trusted-proxies", trusted ? "127.0.0.0/8" : "10.0.0.1"});
        const auto sign_up = [&](const char* client) {
            return http(server.port, "POST", "/api/v1/guests", {{"X-Forwarded-For", client}}).status;
        };
        EXPECT_EQ(sign_up("192.0.2.1"), 200);
        EXPECT_EQ(sign_up("192.0.2.2"), trusted ? 200 : 429);
        EXPECT_EQ(sign_up("192.0.2.3, 192.0.2.1"), 429);
    }
}

TEST(Running, ThePackagesSettingsTrustTheLocalProxyThatTheyExpect) {
    const std::string packaged = MATCH3_SOURCE "/packaging/match3.toml";
    const Server server({"--config", packaged, "--max-guests-per-minute", "1"});
    const auto sign_up = [&](const char* client) {
        return http(server.port, "POST", "/api/v1/guests", {{"X-Forwarded-For", client}}).status;
    };
    EXPECT_EQ(sign_up("203.0.113.7:50123"), 200);
    EXPECT_EQ(sign_up("[2001:db8::1]:50123"), 200);
    EXPECT_EQ(sign_up("203.0.113.7:50124"), 429);

    const auto in_force = [&](const std::string& flag, const std::string& value) {
        return run({"match3-server", "--config", packaged, "--data", server.data.path(), "--check-config", flag, value})
            .out;
    };
    EXPECT_THAT(in_force("--listen", "[::1]:8080"), testing::ContainsRegex("trusted-proxies +127.0.0.1,::1\n"));
    EXPECT_THAT(in_force("--listen", "0.0.0.0:8080"), testing::Not(HasSubstr("trusted-proxies")));
    EXPECT_THAT(in_force("--trusted-proxies", "10.0.0.1"), testing::ContainsRegex("trusted-proxies +10.0.0.1 "));
}

TEST(LevelPlay, PicksUpEachSaveAndKeepsTheLastGoodLevel) {
    const TempFolder folder;
    const TempFolder scratch;
    const std::string file = folder.write("my level.toml", "moves = 3");
    const std::string browser = folder.write("browser", "#!/bin/sh\necho \"$1\" > \"$0.opened\"\n");
    fs::permissions(browser, fs::perms::owner_all);
    Process tool({"match3", "level", "play", file},
                 {"BROWSER=" + browser, "TMPDIR=" + scratch.path(), "MATCH3_GUESTS=off"});
    wait_until("the browser opens",
               [&] { return contents_of(browser + ".opened").ends_with("/?level=my-level&watch=1\n"); });
    const int port = std::stoi(contents_of(browser + ".opened").substr(std::strlen("http://127.0.0.1:")));
    EXPECT_EQ(http(port, "POST", "/api/v1/guests").status, 200);
    const auto levels = [&] { return http(port, "GET", "/api/v1/levels").json(); };
    const auto moves = [&] {
        const auto list = levels();
        for (const auto& level : list.at("levels").as_array()) {
            if (level.at("id") == "my-level") return level.at_pointer("/allowance/moves").as_int64();
        }
        return std::int64_t{0};
    };

    folder.write("my level.toml", "moves = 4");
    wait_until("a save in place shows", [&] { return moves() == 4; });
    fs::rename(folder.write("draft", "moves = 5"), file);
    wait_until("a save by rename shows", [&] { return moves() == 5; });
    fs::rename(folder.write("draft", "# six\nmovs = 6"), file);
    wait_until("the mistake shows", [&] { return levels().at("problem") != ""; });
    EXPECT_THAT(text_at(levels(), "/problem"), HasSubstr("my-level.toml:2: "));
    EXPECT_EQ(moves(), 5);
    fs::rename(folder.write("draft", "moves = 5"), file);
    wait_until("the mistake goes", [&] { return levels().at("problem") == ""; });

    const Exit exit = tool.end_with(SIGINT);
    EXPECT_EQ(exit.status, 0);
    EXPECT_THAT(exit.err, HasSubstr(R"(my level.toml:2: unknown key "movs")"));
    EXPECT_TRUE(fs::is_empty(scratch.path()));
}

TEST(LevelPlay, SaysWhyItCannotStart) {
    const TempFolder folder;
    const Server other;
    EXPECT_EQ(run({"match3", "level", "play", folder.path("none.toml"), "--no-browser"}).status, 2);
    EXPECT_EQ(run({"match3", "level", "play", folder.write("bad.toml", "movs = 1"), "--no-browser"}).status, 1);
    EXPECT_THAT(run({"match3", "level", "play", folder.write("good.toml", ""), "--no-browser", "--listen",
                     "127.0.0.1:" + std::to_string(other.port)})
                    .err,
                HasSubstr("Address already in use"));
}

}  // namespace
}  // namespace match3::e2e
