#include <set>

#include <gmock/gmock.h>

#include "host.hpp"

namespace match3::client {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Link, SaysHelloAndHandsOverTheWelcome) {
    Host host;
    EXPECT_EQ(match3_client_deadline(host), MATCH3_NEVER);
    match3_client_connect(host, host.now);
    EXPECT_THAT(host.events(), ElementsAre("open"));
    match3_client_socket_opened(host, host.now);
    EXPECT_THAT(host.events(), ElementsAre(R"(hello { protocol_version: 1 token: "t0ken" )"
                                           "capabilities: CAPABILITY_CLOCK capabilities: CAPABILITY_SPECIALS "
                                           "capabilities: CAPABILITY_PROBE }"));
    const auto welcome = parse(R"(welcome { player_id: "p" unfinished { game_id: "g1" } })");
    host.receive(welcome);
    EXPECT_THAT(host.events(), ElementsAre("connected"));
    EXPECT_EQ(host.data(), welcome.welcome().SerializeAsString());
}

TEST(Link, PassesLobbyMessagesThroughUnread) {
    Host host;
    v1::LobbyRequest request;
    request.mutable_start_game()->set_level("classic");
    const std::string bytes = request.SerializeAsString();
    EXPECT_FALSE(match3_client_send_lobby(host, host.now, bytes.data(), bytes.size()));

    host.connect();
    EXPECT_TRUE(match3_client_send_lobby(host, host.now, bytes.data(), bytes.size()));
    const auto answer = parse(R"(lobby { game_assigned { game_id: "g1" } })");
    host.receive(answer);
    EXPECT_THAT(host.events(), ElementsAre(R"(lobby { start_game { level: "classic" } })", "lobby event"));
    EXPECT_EQ(host.data(), answer.lobby().SerializeAsString());
}

TEST(Link, AThinkingPlayerStaysConnected) {
    Host host;
    host.connect();
    for (int round = 0; round < 100; ++round) {
        EXPECT_LE(host.wait(), 5000);
        ASSERT_THAT(host.events(), ElementsAre("ping { }"));
        host.receive("pong {}");
    }
}

TEST(Link, PingsEvenWhileTheServerDoesAllTheTalking) {
    Host host;
    host.connect();
    host.now += 2900;
    host.receive("pong {}");
    EXPECT_EQ(host.wait(), 100);
    EXPECT_THAT(host.events(), ElementsAre("ping { }"));
}

TEST(Link, NoticesADeadLinkWithinTenSeconds) {
    Host host;
    host.connect();
    match3_time waited = host.wait();
    EXPECT_THAT(host.events(), ElementsAre("ping { }"));
    waited += host.wait();
    EXPECT_THAT(host.events(), ElementsAre("close", "disconnected 0"));
    EXPECT_LE(waited, 10'000);
    host.wait();
    EXPECT_THAT(host.events(), ElementsAre("open"));
}

TEST(Link, GivesUpOnAConnectOrAHelloThatHangs) {
    for (const bool opens : {false, true}) {
        Host host;
        match3_client_connect(host, host.now);
        if (opens) match3_client_socket_opened(host, host.now);
        host.events();
        EXPECT_LE(host.wait(), 10'000);
        host.wait();
        EXPECT_THAT(host.events(), ElementsAre("close", "open"));
    }
}

TEST(Link, AnEarlyTickDoesNothing) {
    Host host;
    host.connect();
    match3_client_tick(host, match3_client_deadline(host) - 1);
    EXPECT_THAT(host.events(), IsEmpty());
}

TEST(Link, ACheckTestsTheLinkWithLittlePatience) {
    Host host;
    host.connect();
    host.now += 2000;
    match3_client_check(host, host.now);
    EXPECT_THAT(host.events(), ElementsAre("ping { }"));
    EXPECT_LE(host.wait(), 2000);
    EXPECT_THAT(host.events(), ElementsAre("close", "disconnected 0"));
    match3_client_check(host, host.now);
    EXPECT_THAT(host.events(), ElementsAre("open"));
}

TEST(Link, ACheckAfterALongSilenceReplacesTheLinkAtOnce) {
    Host host;
    host.connect();
    host.now += 600'000;
    match3_client_check(host, host.now);
    EXPECT_THAT(host.events(), ElementsAre("close", "disconnected 0", "open"));
}

TEST(Link, ACheckStartsASlowConnectAgainAndLeavesAFreshOne) {
    Host host;
    match3_client_connect(host, host.now);
    match3_client_check(host, host.now + 500);
    EXPECT_THAT(host.events(), ElementsAre("open"));
    match3_client_check(host, host.now + 3000);
    EXPECT_THAT(host.events(), ElementsAre("close", "open"));
}

TEST(Link, BacksOffEvenFromAServerThatWelcomesAndDrops) {
    Host host;
    for (const match3_time longest : {250, 500, 1000, 2000, 4000, 4000}) {
        host.connect();
        match3_client_socket_closed(host, host.now, v1::CLOSE_CODE_TRY_AGAIN);
        EXPECT_THAT(host.wait(), testing::AllOf(testing::Gt(longest / 2), testing::Le(longest)));
    }
    host.connect();
    host.now += 60'000;
    match3_client_socket_closed(host, host.now, 0);
    EXPECT_LE(host.wait(), 250);
}

TEST(Link, ClientsCutOffTogetherComeBackApart) {
    std::set<match3_time> waits;
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        Host host(seed);
        host.connect();
        match3_client_socket_closed(host, host.now, 0);
        waits.insert(host.wait());
    }
    EXPECT_GT(waits.size(), 50);
}

TEST(Link, DoesNotFightBackAfterACodeThatForbidsIt) {
    for (const int code :
         {v1::CLOSE_CODE_UNSUPPORTED, v1::CLOSE_CODE_UNAUTHENTICATED, v1::CLOSE_CODE_BANNED, v1::CLOSE_CODE_REPLACED}) {
        Host host;
        host.connect();
        match3_client_socket_closed(host, host.now, code);
        match3_client_check(host, host.now);
        match3_client_tick(host, host.now + 600'000);
        const std::string number = std::to_string(code);
        EXPECT_THAT(host.events(), ElementsAre("disconnected " + number, "stopped " + number));
        match3_client_connect(host, host.now);
        EXPECT_THAT(host.events(), ElementsAre("open"));
    }
}

TEST(Link, ReportsAnErrorThatComesInPlaceOfTheWelcome) {
    Host host;
    match3_client_connect(host, host.now);
    match3_client_socket_opened(host, host.now);
    host.events();
    const auto error = parse(R"(error { code: ERROR_CODE_BANNED message: "banned" })");
    host.receive(error);
    EXPECT_THAT(host.events(), ElementsAre("ERROR_CODE_BANNED"));
    EXPECT_EQ(host.data(), error.error().SerializeAsString());
}

TEST(Link, FramesForAClosedSocketNeverReachTheNext) {
    Host host;
    host.connect();
    host.join("g1");
    match3_client_socket_closed(host, host.now, 1006);
    EXPECT_THAT(host.events(), ElementsAre("disconnected 1006"));
}

TEST(Link, SkipsUnknownMessagesAndDropsAMalformedOne) {
    Host host;
    host.connect();
    host.receive_bytes("\x72\x02\x08\x01");
    EXPECT_THAT(host.events(), IsEmpty());
    host.receive_bytes("\x2a\x7f");
    EXPECT_THAT(host.events(), ElementsAre("close", "disconnected 4000"));
}

}  // namespace
}  // namespace match3::client
