#include "server/net/origins.hpp"
#include "server/net/proxies.hpp"
#include "tests/fuzz/stage.hpp"
#include "tests/fuzz/targets.hpp"

namespace match3::fuzz {
namespace {

using namespace std::chrono_literals;

/// A step's kind is one of these times four, plus the player.
enum Act : unsigned { says, connects, moves_alone, moves_in_duel, waits, restarts, acts };

void converse(std::string_view input) {
    Stage& stage = Stage::fresh();
    for (const Step& each : steps_of(input)) {
        const int player = static_cast<int>(each.kind % 4 % Stage::players);
        switch (each.kind / 4 % acts) {
            case says: stage.send(player, each.bytes); break;
            case connects: stage.connect(player); break;
            case moves_alone: stage.move(player, stage.solo_game); break;
            case moves_in_duel: stage.move(player, stage.duel); break;
            case waits: stage.wait(std::array<server::Time, 4>{100ms, 1s, 3s, 16s}[each.kind % 4]); break;
            default: stage.restart();
        }
    }
}

std::vector<std::string> conversations() {
    const Stage& stage = Stage::fresh();
    const auto act = [](Act what, int player) { return step(what * 4 + player); };
    const auto say = [](int player, const std::string& json) { return step(player, Stage::encoded(player, json)); };
    const auto lobby = [&](int player, const std::string& kind, const std::string& fields) {
        return say(player, R"({"lobby": {")" + kind + "\": {" + fields + "}}}");
    };
    const auto enter = [&](int player, const std::string& game) {
        return act(connects, player) + say(player, R"({"join": {"gameId": ")" + game + "\"}}") +
               say(player, R"({"ready": {"nonce": "MDEyMzQ1Njc4OWFiY2RlZg=="}})");
    };
    const std::string key = R"("requestKey": "0123456789abcdef")";
    const std::string in_duel =
        enter(0, stage.duel) + enter(1, stage.duel) + act(moves_in_duel, 0) + act(moves_in_duel, 1);
    std::vector<std::string> all{
        enter(0, stage.solo_game) +
            say(0, R"({"move": {"boost": {"booster": 1, "cells": {"fromX": 3, "fromY": 3}}}})") + act(moves_alone, 0) +
            say(0, R"({"move": {"onNumber": 2, "swap": {"fromX": 1, "toX": 2}}})") + act(restarts, 0) +
            enter(0, stage.solo_game) + say(0, R"({"resign": {}})"),
        in_duel + lobby(0, "draw", R"("wanted": true)") + lobby(1, "draw", R"("wanted": true)") +
            lobby(0, "rematch", key) + lobby(1, "rematch", key),
        in_duel + act(connects, 2) +
            say(2, R"({"join": {"watch": true, "seat": 1, "gameId": ")" + stage.duel + "\"}}") +
            lobby(2, "follow", R"("gameId": ")" + stage.duel + "\"") + say(0, R"({"leave": {}})") + act(waits, 3),
        step(connects * 4) + say(0, R"({"probe": {"id": 7}})") + say(0, R"({"ping": {}})"),
    };
    for (const int player : {1, 2}) {
        const std::string free =
            enter(1, stage.duel) + enter(0, stage.duel) + say(0, R"({"resign": {}})") + act(connects, player);
        for (const char* mode : {"1", "2", "3", "4", "5", "6"}) {
            const std::string fields = key + R"(, "mode": )" + mode;
            all.push_back(free + lobby(player, "startGame", fields) + act(waits, 1));
            all.push_back(free + lobby(player, "enterQueue", fields) + lobby(0, "enterQueue", fields) + act(waits, 1));
            all.push_back(free + lobby(player, "createRoom", fields) +
                          lobby(0, "joinRoom", key + R"(, "code": "ABCDEF")") + lobby(player, "startRoom", "") +
                          lobby(player, "stopWaiting", ""));
        }
    }
    return all;
}

/// Each step is a request: "METHOD TARGET", a line break, and the body. Its kind chooses the token.
void ask(std::string_view input) {
    Stage& stage = Stage::fresh();
    for (const Step& each : steps_of(input)) {
        const std::string line(each.bytes.substr(0, each.bytes.find('\n')));
        const std::string body(each.bytes.substr(std::min(line.size() + 1, each.bytes.size())));
        const std::size_t space = std::min(line.find(' '), line.size());
        const std::array<std::string, 4> tokens{server::Machine::admin_token, stage.tokens[0], stage.tokens[2], body};
        server::Request request =
            server::make_request(line.substr(0, space), line.substr(std::min(space + 1, line.size())),
                                 tokens[each.kind % tokens.size()], body);
        // The body stands in for each header that is parsed.
        static const auto proxies = server::TrustedProxies::parse("127.0.0.0/8, fd00::/8").value();
        request.address = server::subscriber_of(proxies.client_of("127.0.0.1", body));
        request.accept_encoding = body;
        if (const auto origins = server::AllowedOrigins::parse(body)) std::ignore = origins->contains(line);
        std::ignore = server::is_same_site(body, line);

        const server::Response answer = stage.request(request);
        MATCH3_CHECK(answer.status >= 200 && answer.status < 500);
        for (const auto& [name, value] : answer.headers) MATCH3_CHECK(value.find_first_of("\r\n") == std::string::npos);
    }
}

std::vector<std::string> requests() {
    Stage& stage = Stage::fresh();
    const std::string key = R"({"requestKey": "0123456789abcdef0123456789abcdef")";
    const std::array<std::string, 10> bodies{
        "",
        key + "}",
        key + R"(, "code": "ABCD-EFGH-JKMN"})",
        key +
            R"(, "mode": "MODE_SOLO", "level": "modern", "continueSeconds": 9, "reference": "r", "seats": [{"playerId": ")" +
            stage.ids[2] + R"(", "boosters": {"hammer": 1}}]})",
        R"({"name": "Aïcha 李"})",
        R"({"studioId": "p1"})",
        R"({"lifetimeSeconds": 60})",
        R"({"number": 1, "moves": 5})",
        R"({"title": "Cup", "tally": "TALLY_WINS", "ends": "2099-06-01T00:00:00Z"})",
        key + R"(, "by": "ada", "reason": "a test"})",
    };
    const std::array<std::string, 6> queries{"",
                                             "?limit=2&around=me",
                                             "?before=" + stage.solo_game,
                                             "?studioId=p%31",
                                             "?after=0123456789ab-1",
                                             "?around=" + stage.ids[0]};
    std::vector<std::string> all;
    for (const auto& route : stage.machine.routes().entries()) {
        const bool reads = route.method == "GET";
        for (const std::string& id :
             {stage.ids[0], stage.finished_game, stage.solo_game, std::string("timed.all"), std::string("named.cup")}) {
            std::string path(route.pattern);
            const std::size_t star = path.find('*');
            if (star != std::string::npos) path.replace(star, 1, id);
            for (const std::string& rest : reads ? std::span<const std::string>(queries) : bodies) {
                const std::string text =
                    std::string(route.method).append(" ").append(path).append(reads ? "" : "\n").append(rest);
                all.push_back(step(path.starts_with("/admin") ? 0 : 1, text));
            }
            if (star == std::string::npos) break;
        }
    }
    return all;
}

}  // namespace

const Target messages{"messages", converse, conversations};
const Target http{"http", ask, requests};

}  // namespace match3::fuzz
