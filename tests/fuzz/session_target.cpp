#include <span>

#include "tests/fuzz/stage.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/sdk/c/fake_network.hpp"

namespace match3::fuzz {
namespace {

/// A step's kind is one of these. What is left of the byte chooses the route of a call.
enum SessionAct : unsigned { gets_frame, gets_answer, gets_failure, enters_game, restores, loses_link, session_acts };

constexpr std::array fuzzed_paths{"/api/v1/me",    "/api/v1/map",  "/api/v1/modes",    "/api/v1/leaderboards",
                                  "/api/v1/games", "/api/v1/game", "/api/v1/me/export"};

/// Reads all that an event points to, and holds it to what the headers promise.
void look_at(const match3_session_event& event) {
    const auto read = [](const char* type, const void* message) { match3_to_json(type, message, nullptr, 0); };
    read("Error", event.error);
    read("Welcome", event.welcome);
    read("LobbyEvent", event.lobby);
    read("Snapshot", event.snapshot);
    read("Update", event.update);
    read(event.answer_type, event.answer);
    const bool fails =
        event.kind == MATCH3_ON_ERROR || event.kind == MATCH3_ON_FAILED || event.kind == MATCH3_ON_STOPPED;
    MATCH3_CHECK(!fails || event.error != nullptr);

    const auto on_board = [&](std::int32_t x, std::int32_t y) {
        return static_cast<std::uint32_t>(x) < event.width && static_cast<std::uint32_t>(y) < event.height;
    };
    if (const match3_wave* wave = event.wave) {
        for (const match3_cell& cell : std::span(wave->cleared, wave->cleared_count))
            MATCH3_CHECK(on_board(cell.x, cell.y));
        for (const match3_shot& shot : std::span(wave->shots, wave->shot_count)) MATCH3_CHECK(on_board(shot.x, shot.y));
        for (const match3_fall& fall : std::span(wave->moved, wave->moved_count)) {
            MATCH3_CHECK(on_board(fall.from_x, fall.from_y) && on_board(fall.to_x, fall.to_y));
        }
    }
    if (event.kind == MATCH3_ON_BOARD) {
        std::uint32_t sum = 2166136261;
        for (const std::uint32_t cell : std::span(event.cells, event.width * event.height))
            sum = (sum ^ cell) * 16777619;
        MATCH3_CHECK(sum == event.state->checksum);
    }
}

/// The C SDK's session, from a server's frames and answers, and from its saved text, to its events.
void attend(std::string_view input) {
    sdk::FakeNetwork net;
    net.start({.token = "token"});
    for (const Step& each : steps_of(input)) {
        match3_report_opened(net, net.socket);
        const std::string bytes(each.bytes);
        switch (const unsigned act = each.kind % session_acts) {
            case gets_frame: match3_report_frame(net, net.socket, bytes.data(), bytes.size()); break;
            case enters_game: match3_session_join(net, bytes.c_str()); break;
            case restores:
                net.saved = bytes;
                if (!net.start({.token = "token"}).empty()) return;
                break;
            case loses_link:
                match3_report_closed(net, net.socket, 4000 + each.kind / session_acts, nullptr);
                net.now += 4000;
                break;
            default:
                match3_session_call(net, "GET", fuzzed_paths[each.kind / session_acts % fuzzed_paths.size()], nullptr);
                match3_report_answer(net, net.requests.back().id, act == gets_answer ? 200 : 409, bytes.data(),
                                     bytes.size());
        }
        while (const match3_session_event* event = match3_session_poll(net)) look_at(*event);
    }
}

/// What the real server sends in each of several games, and answers on each route.
std::vector<std::string> attended_conversations() {
    std::vector<std::string> all;
    for (const std::string id : {"modern", "level-33", ""}) {
        Stage& stage = Stage::fresh();
        stage.connect(0);
        stage.connect(1);
        const std::string game = id.empty() ? stage.duel : stage.order("MODE_SOLO", id, {0});
        stage.play(id.empty() ? std::vector{0, 1} : std::vector{0}, game, 8);
        stage.send(0, Stage::encoded(0, R"({"resign": {}})"));
        std::string& input = all.emplace_back(step(restores, "match3 session\ntoken t\n") + step(enters_game, game));
        for (const std::string& message : stage.heard[0]) input += step(gets_frame, message);
    }
    Stage& stage = Stage::fresh();
    for (unsigned route = 0; route < fuzzed_paths.size(); ++route) {
        const std::string body =
            stage.request(server::make_request("GET", fuzzed_paths[route], stage.tokens[0], "")).body;
        all.push_back(step(gets_answer + route * session_acts, body.substr(0, UINT16_MAX)) +
                      step(gets_failure, R"({"error": {"code": "ERROR_CODE_BANNED", "ban": {"message": "no"}}})"));
    }
    return all;
}

}  // namespace

const Target session{"session", attend, attended_conversations};

}  // namespace match3::fuzz
