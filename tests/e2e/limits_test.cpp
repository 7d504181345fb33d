#include <sys/resource.h>

#include <csignal>
#include <deque>
#include <filesystem>

#include "tests/support/guest.hpp"

namespace match3::e2e {
namespace {

using testing::HasSubstr;

const Headers upgrade_request{{"Connection", "Upgrade"},
                              {"Upgrade", "websocket"},
                              {"Sec-WebSocket-Version", "13"},
                              {"Sec-WebSocket-Key", "MDEyMzQ1Njc4OWFiY2RlZg=="}};

Headers with(Headers headers, const std::string& name, const std::string& value) {
    headers[name] = value;
    return headers;
}

long hits(const Server& server, const std::string& limit) {
    return server.metric("match3_limits_hit_total{limit=\"" + limit + "\"}");
}

void expect_plays_on(Guest& guest) {
    const auto before = guest.state.at("number").as_int64();
    guest.play_hint();
    EXPECT_EQ(guest.state.at("number"), before + 1);
}

TEST(Limits, AFullServerSaysSoAndRecovers) {
    Server server({"--max-connections", "3"});
    std::deque<JsonSocket> sockets;
    for (int i = 0; i < 3; ++i) sockets.emplace_back(server.port);
    EXPECT_EQ(http(server.port, "GET", "/healthz").status, 503);
    // Those who are being turned away take up no room.
    const RawSocket lingering(server.port);
    wait_until("it is turned away", [&] { return hits(server, "connections") == 2; });
    sockets.pop_back();
    wait_until("there is room", [&] { return http(server.port, "GET", "/healthz").status == 200; });
}

TEST(Limits, AnAddressGetsItsShareOfConnectionsWhateverItClaimsToForward) {
    Server server({"--max-connections-per-address", "2", "--trusted-proxies", "none"});
    std::deque<JsonSocket> sockets;
    for (int i = 0; i < 2; ++i) sockets.emplace_back(server.port);
    const HttpAnswer refused = http(server.port, "GET", "/ws", with(upgrade_request, "X-Forwarded-For", "192.0.2.1"));
    EXPECT_EQ(refused.status, 429);
    EXPECT_EQ(refused.json().at_pointer("/error/message"), "an address may have 2 connections");
    EXPECT_EQ(hits(server, "address_connections"), 1);
    sockets.pop_back();
    wait_until("there is room", [&] { return http(server.port, "GET", "/healthz").status == 200; });
}

TEST(Limits, BehindATrustedProxyEachClientHasItsOwnShare) {
    Server server({"--max-connections-per-address", "1", "--trusted-proxies", "127.0.0.1"});
    const JsonSocket first(server.port, {{"X-Forwarded-For", "2001:db8::1"}});
    const auto status = [&](const char* client) {
        return http(server.port, "GET", "/ws", with(upgrade_request, "X-Forwarded-For", client)).status;
    };
    EXPECT_EQ(status("2001:db8::2"), 429);
    EXPECT_EQ(status("2001:db8:0:1::2"), 101);
    EXPECT_EQ(http(server.port, "GET", "/healthz").status, 200);
}

TEST(Limits, ThousandsBehindOneAddressAllGetBackInAfterARestart) {
    // Only their signing up, all in one second, is out of the ordinary.
    Server server({"--max-guests-per-minute", "10000"});
    Process load(
        {"match3", "load", "--url", server.url(), "--players", "2000", "--rate", "0.2", "--seconds", "4", "--json"});
    wait_until("all play", [&] { return server.metric("match3_moves_total") > 100; });
    server.stop(SIGKILL);
    server.start();
    const Exit exit = load.wait();
    ASSERT_EQ(exit.status, 0) << exit.out << exit.err;
    EXPECT_GE(exit.json().at("reconnects").as_int64(), 2000);
    for (const char* limit : {"connections", "address_connections", "request_rate", "message_rate"}) {
        EXPECT_EQ(hits(server, limit), 0) << limit;
    }
}

TEST(Limits, SizesAreSettings) {
    Server server({"--max-message-bytes", "600", "--max-body-bytes", "700"});
    const auto padded = [](std::size_t size) { return "{" + std::string(size - 2, ' ') + "}"; };
    EXPECT_EQ(http(server.port, "POST", "/api/v1/guests", {}, padded(700)).status, 200);
    EXPECT_THAT(http(server.port, "POST", "/api/v1/guests", {}, padded(701)).body, HasSubstr("over 700 bytes"));
    for (const auto& [size, code] : {std::pair(600, 4000), std::pair(601, 1009)}) {
        JsonSocket socket(server.port);
        socket.send(padded(size));
        EXPECT_EQ(socket.close_code(), code);
    }
}

TEST(Limits, AClientThatStopsReadingIsCutOff) {
    Server server({"--limits", "off", "--max-send-queue-bytes", "16384"});
    Guest bystander(server, "MODE_SOLO", "classic");
    Guest deaf(server, "MODE_SOLO", "classic");
    for (int i = 0; i < 200'000 && deaf.socket->send(deaf.join());) ++i;
    wait_until("it is cut off", [&] { return server.metric("match3_connections") == 1; });
    EXPECT_EQ(hits(server, "send_queue"), 1);
    expect_plays_on(bystander);
}

TEST(Limits, AFloodOfPingsEndsItsConnection) {
    Server server;
    Guest bystander(server, "MODE_SOLO", "classic");
    Guest flooder(server, "MODE_SOLO", "classic");
    flooder.socket->ping();
    expect_plays_on(flooder);
    for (int i = 0; i < 100; ++i) flooder.socket->ping();
    wait_until("it is cut off", [&] { return server.metric("match3_connections") == 1; });
    EXPECT_EQ(hits(server, "control_frames"), 1);
    expect_plays_on(bystander);
}

TEST(Limits, AnUnfinishedHandshakeAndSilenceEndAConnection) {
    Server server({"--max-handshake-seconds", "2", "--max-idle-seconds", "3"});
    RawSocket dawdler(server.port);
    dawdler.send("GET / HTTP/1.1\r\nHost: loc");
    RawSocket kept_alive(server.port);
    kept_alive.send("GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
    JsonSocket no_hello(server.port);
    Guest silent(server, "MODE_SOLO", "classic");
    EXPECT_EQ(dawdler.read_to_end(), "");
    EXPECT_THAT(kept_alive.read_to_end(), HasSubstr("200 OK"));
    EXPECT_EQ(no_hello.close_code(), 4007);
    EXPECT_EQ(silent.socket->close_code(), 4007);
}

TEST(Limits, PlayersCannotTakeTheLastFileDescriptors) {
    Server server({"--limits", "off"}, {"/bin/sh", "-c", R"(ulimit -n 512 && exec "$@")", "sh"});
    Guest bystander(server, "MODE_SOLO", "classic");
    std::deque<RawSocket> crowd;
    for (int i = 0; i < 600; ++i) crowd.emplace_back(server.port);
    wait_until("some are turned away", [&] { return hits(server, "connections") >= 300; });
    EXPECT_EQ(hits(server, "open_files"), 0);
    expect_plays_on(bystander);
    EXPECT_THAT(server.stop(SIGTERM).err, HasSubstr("the limit on open files allows fewer connections"));
}

TEST(Limits, RunningOutOfFileDescriptorsIsSurvived) {
    Server server;
    Guest bystander(server, "MODE_SOLO", "classic");
    // UndefinedBehaviorSanitizer needs a descriptor to check a type that it has not met before.
    expect_plays_on(bystander);
    const rlimit few{48, 48};
    ASSERT_EQ(prlimit(server.pid(), RLIMIT_NOFILE, &few, nullptr), 0);
    std::deque<RawSocket> crowd;
    for (int i = 0; i < 100; ++i) crowd.emplace_back(server.port);
    wait_until("all are taken",
               [&] { return std::filesystem::exists("/proc/" + std::to_string(server.pid()) + "/fd/47"); });
    for (int i = 0; i < 10; ++i) expect_plays_on(bystander);
    crowd.clear();
    EXPECT_GT(hits(server, "open_files"), 0);
    Guest newcomer(server, "MODE_SOLO", "classic");
    expect_plays_on(newcomer);
}

TEST(Origins, OnlyTheServersOwnPagesAndTheAllowedOnesGetIn) {
    Server server({"--allowed-origins", "https://play.example.com", "--trusted-proxies", "none"});
    const auto status = [&](const Headers& headers) {
        Headers for_socket = headers;
        for_socket.insert(upgrade_request.begin(), upgrade_request.end());
        return std::pair(http(server.port, "GET", "/ws", for_socket).status,
                         http(server.port, "POST", "/api/v1/guests", headers).status);
    };
    EXPECT_EQ(status({}), std::pair(101, 200));
    EXPECT_EQ(status({{"Origin", "http://localhost"}}), std::pair(101, 200));
    EXPECT_EQ(status({{"Origin", "https://play.example.com"}}), std::pair(101, 200));
    EXPECT_EQ(status({{"Origin", "https://example.net"}}), std::pair(403, 403));
    EXPECT_EQ(status({{"Origin", "https://example.net"}, {"X-Forwarded-Host", "example.net"}}), std::pair(403, 403));
    EXPECT_EQ(status({{"Origin", "null"}}), std::pair(403, 403));
    EXPECT_EQ(hits(server, "origin"), 6);

    const Headers from_elsewhere{{"Origin", "https://play.example.com"}};
    HttpAnswer preflight = http(server.port, "OPTIONS", "/api/v1/me", from_elsewhere);
    EXPECT_EQ(preflight.headers["Access-Control-Allow-Origin"], "https://play.example.com");
    EXPECT_THAT(preflight.headers["Access-Control-Allow-Headers"], HasSubstr("Authorization"));
    EXPECT_EQ(http(server.admin_port, "GET", "/metrics", from_elsewhere).headers.count("Access-Control-Allow-Origin"),
              0U);
}

TEST(Origins, ATrustedProxyMayNameTheHost) {
    Server server({"--trusted-proxies", "127.0.0.1"});
    const Headers headers{{"Origin", "https://example.net"}, {"X-Forwarded-Host", "example.net"}};
    EXPECT_EQ(http(server.port, "POST", "/api/v1/guests", headers).status, 200);
}

TEST(StaticFiles, NoPathLeavesTheirFolder) {
    const TempFolder outside;
    std::filesystem::create_directory(outside.path("web"));
    outside.write("web/index.html", "inside");
    outside.write("private.html", "outside");
    Server server({"--web", outside.path("web")});
    EXPECT_EQ(http(server.port, "GET", "/").body, "inside");
    for (const std::string& path :
         {std::string("/../private.html"), std::string("/%2e%2e/private.html"), std::string("/..%2fprivate.html"),
          std::string("/..\\private.html"), std::string("/index.html/../../private.html"), outside.path("private.html"),
          "/" + outside.path("private.html")}) {
        EXPECT_EQ(http(server.port, "GET", path).status, 404) << path;
        EXPECT_EQ(http(server.admin_port, "GET", path).status, 404) << path;
    }
}

}  // namespace
}  // namespace match3::e2e
