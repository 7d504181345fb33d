// What HTTP itself promises: the headers of every answer, and an operator's own files.

#include <ctime>
#include <filesystem>

#include "tests/support/server.hpp"

namespace match3::e2e {
namespace {

using testing::HasSubstr;

constexpr const char* allowed_page = "https://play.example.com";

void expect_dated(HttpAnswer answer, int status) {
    EXPECT_EQ(answer.status, status);
    std::tm date{};
    ASSERT_NE(strptime(answer.headers["Date"].c_str(), "%a, %d %b %Y %T GMT", &date), nullptr) << status;
    EXPECT_NEAR(static_cast<double>(timegm(&date)), static_cast<double>(std::time(nullptr)), 600) << status;
}

TEST(Http, EveryAnswerHasADate) {
    const Server server;
    for (const int port : {server.port, server.admin_port}) {
        expect_dated(http(port, "GET", "/"), 200);
        expect_dated(http(port, "GET", "/nowhere"), 404);
        expect_dated(http(port, "POST", "/", {}, std::string(20'000, ' ')), 413);
        expect_dated(raw_http(port, "nonsense\r\n\r\n"), 400);
    }
    Headers upgrade{{"Connection", "Upgrade"}, {"Upgrade", "websocket"}, {"Sec-WebSocket-Version", "13"}};
    expect_dated(http(server.port, "GET", "/ws", upgrade), 400);
    upgrade["Sec-WebSocket-Key"] = "MDEyMzQ1Njc4OWFiY2RlZg==";
    expect_dated(http(server.port, "GET", "/ws", upgrade), 101);
}

TEST(Http, AnAllowedPageCanReadARefusalThatComesBeforeRouting) {
    const Server server({"--allowed-origins", allowed_page, "--max-connections", "8"});
    const auto readers = [](int port, int status, const Headers& headers, const std::string& body = "") {
        HttpAnswer answer = http(port, "POST", "/api/v1/guests", headers, body);
        EXPECT_EQ(answer.status, status);
        return answer.headers["Access-Control-Allow-Origin"];
    };
    const std::string large(20'000, 'x');
    EXPECT_EQ(readers(server.port, 413, {{"Origin", allowed_page}}, large), allowed_page);
    EXPECT_EQ(readers(server.port, 413, {{"Origin", "https://example.net"}}, large), "");
    EXPECT_EQ(readers(server.admin_port, 413, {{"Origin", allowed_page}}, large), "");
    EXPECT_EQ(readers(server.port, 431, {{"Cookie", large}, {"Origin", allowed_page}}), "*");

    const Server full({"--allowed-origins", allowed_page, "--max-connections", "1"});
    const JsonSocket player(full.port);
    EXPECT_EQ(readers(full.port, 503, {{"Origin", allowed_page}}), "*");
}

class OwnFiles : public testing::Test {
protected:
    static Words flags_for(const TempFolder& web) {
        std::filesystem::create_directory(web.path("my sounds"));
        for (const char* name : {"game.mjs", "Photo.JPG", "font.woff2", "data.unknown", "levels-20270101.json",
                                 "hero-PORTRAIT.png", "100%.txt", "a+b.txt", "é.txt", "*.txt"}) {
            web.write(name, name);
        }
        web.write("my sounds/tune.mp3", "0123456789" + std::string(90, '-'));
        return {"--web", web.path()};
    }

    HttpAnswer get(const std::string& path, const Headers& headers = {}) const {
        return http(server.port, "GET", path, headers);
    }

    static constexpr const char* tune = "/my%20sounds/tune.mp3";
    TempFolder folder;
    Server server{flags_for(folder)};
};

TEST_F(OwnFiles, HaveTheTypeOfTheirEndingAndMayBeUsedByThePage) {
    EXPECT_EQ(get("/game.mjs").headers["Content-Type"], "text/javascript; charset=utf-8");
    EXPECT_EQ(get("/Photo.JPG").headers["Content-Type"], "image/jpeg");
    EXPECT_EQ(get("/font.woff2").headers["Content-Type"], "font/woff2");
    EXPECT_EQ(get(tune).headers["Content-Type"], "audio/mpeg");
    EXPECT_EQ(get("/data.unknown").headers["Content-Type"], "application/octet-stream");
    EXPECT_THAT(get("/game.mjs").headers["Content-Security-Policy"], HasSubstr("media-src 'self' blob:; font-src"));
}

TEST_F(OwnFiles, AreFoundByTheirDecodedNames) {
    EXPECT_EQ(get("/100%25.txt").body, "100%.txt");
    EXPECT_EQ(get("/a+b.txt").body, "a+b.txt");
    EXPECT_EQ(get("/%c3%A9.txt").body, "é.txt");
    EXPECT_EQ(get("/*.txt").body, "*.txt");
    for (const char* path : {"/100%.txt", "/%", "/game.mjs%00", "/other.txt"}) EXPECT_EQ(get(path).status, 404) << path;
    EXPECT_EQ(http(server.port, "POST", "/game.mjs").status, 405);
    EXPECT_EQ(http(server.admin_port, "GET", "/game.mjs").status, 404);
}

TEST_F(OwnFiles, AreNeverKeptForEverWhateverTheirNames) {
    for (const char* path : {"/levels-20270101.json", "/hero-PORTRAIT.png"}) {
        HttpAnswer answer = get(path);
        EXPECT_EQ(answer.headers["Cache-Control"], "no-cache") << path;
        EXPECT_EQ(get(path, {{"If-None-Match", answer.headers["ETag"]}}).status, 304) << path;
    }
}

TEST_F(OwnFiles, ComeInRangesOfTheirOwnBytes) {
    const auto part = [&](const char* range, const std::string& if_range = "") {
        Headers headers{{"Range", range}, {"Accept-Encoding", "gzip"}};
        if (!if_range.empty()) headers["If-Range"] = if_range;
        HttpAnswer answer = get(tune, headers);
        return std::to_string(answer.status) + " " + answer.headers["Content-Range"];
    };
    EXPECT_EQ(get(tune, {{"Range", "bytes=2-4"}, {"Accept-Encoding", "gzip"}}).body, "234");
    EXPECT_EQ(part("bytes=0-1"), "206 bytes 0-1/100");
    EXPECT_EQ(part("bytes=98-"), "206 bytes 98-99/100");
    EXPECT_EQ(part("bytes=-3"), "206 bytes 97-99/100");
    EXPECT_EQ(part("bytes=-500"), "206 bytes 0-99/100");
    EXPECT_EQ(part("bytes=5-9223372036854775807"), "206 bytes 5-99/100");
    for (const char* beyond : {"bytes=100-", "bytes=200-300", "bytes=-0"}) EXPECT_EQ(part(beyond), "416 bytes */100");
    for (const char* ignored : {"bytes=4-2", "bytes=0-1,5-6", "lines=1-2", "bytes=-", "bytes"}) {
        EXPECT_EQ(part(ignored), "200 ") << ignored;
    }
    EXPECT_EQ(part("bytes=0-1", get(tune).headers["ETag"]), "206 bytes 0-1/100");
    EXPECT_EQ(part("bytes=0-1", "\"of an older file\""), "200 ");
}

}  // namespace
}  // namespace match3::e2e
