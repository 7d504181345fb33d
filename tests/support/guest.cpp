#include "tests/support/guest.hpp"

#include <boost/json/serialize.hpp>

namespace match3::e2e {

namespace json = boost::json;

std::string text_at(const json::value& value, const char* pointer) {
    return value.at_pointer(pointer).as_string().c_str();
}

Guest::Guest(const Server& on, const std::string& mode, const std::string& level)
    : server(on), token(text_at(http(on.port, "POST", "/api/v1/guests").json(), "/token")) {
    sign_in();
    game_id = text_at(socket.value().ask(R"({"lobby": {"startGame": {"requestKey": "my-very-first-game", "mode": ")" +
                                         mode + R"(", "level": ")" + level + "\"}}}"),
                      "/lobby/gameAssigned/gameId");
    enter();
}

Guest::Guest(const Server& on, const Ticket& ticket) : server(on), token(ticket.token), game_id(ticket.game_id) {
    sign_in();
    enter();
}

json::value Guest::sign_in() {
    return socket.emplace(server.port)
        .ask(R"({"hello": {"protocolVersion": 1, "capabilities": [1, 2, 3, 4, 5], "token": ")" + token + "\"}}")
        .at("welcome");
}

void Guest::enter() {
    socket.value().ask(join()).at("offer");
    snapshot = socket.value().ask(R"({"ready": {"nonce": "MDEyMzQ1Njc4OWFiY2RlZg=="}})").at("snapshot");
    state = snapshot.at("state");
}

void Guest::play_hint() {
    const json::object move{{"onNumber", state.at("number")}, {"swap", state.at("hint")}};
    state = socket.value().ask(json::serialize(json::object{{"move", move}})).at_pointer("/update/state");
}

}  // namespace match3::e2e
