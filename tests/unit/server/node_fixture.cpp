#include "tests/unit/server/node_fixture.hpp"

#include "match3/v1/api.pb.h"

namespace match3::server {
namespace {

std::vector<LevelFile> test_levels() {
    std::vector<LevelFile> levels{
        parse_level("moves = 2\ngoal = { score = 60 }", "easy.toml"),
        parse_level("moves = 1\ngoal = { score = 1000000 }", "hopeless.toml"),
        parse_level("moves = 1", "last.toml"),
    };
    for (LevelFile& level : levels) level.in_campaign = true;
    levels.push_back(find_level("classic"));
    levels.push_back(parse_level("seconds = 60\nspecials = []\ngoal = { score = 30 }", "countdown.toml"));
    levels.push_back(parse_level("specials = []\nboard = '''\n? ? ? ?\n? ? ? ?\n? ? ? ?\n# ? ? .\n'''", "stony.toml"));
    levels.push_back(parse_level("moves = 1\nseconds = 30\ngoal = { score = 1000000 }", "hurried.toml"));
    return levels;
}

}  // namespace

NodeFixture::NodeFixture() : machine(test_levels(), 1) {
    machine.limits.messages_per_second = 0;
    // Most tests are about what an established player can do.
    machine.limits.guest_trial_games = 0;
    machine.limits.modes.timed_level = machine.limits.modes.race_level = machine.limits.modes.duel_level = "classic";
    attach_phones(machine);
    machine.boot();
    NodeFixture::settle();
}

void NodeFixture::attach_phones(Machine& server) {
    server.on_send = [this](ConnectionId connection, std::string_view bytes) {
        Phone& phone = phones_.at(connection);
        phone.heard += bytes;
        v1::ServerMessage& message = phone.inbox.emplace_back();
        EXPECT_TRUE(bytes.starts_with('{') ? !from_json(bytes, message) : message.ParseFromString(std::string(bytes)));
        if (message.has_update() && !bytes.starts_with('{')) {
            EXPECT_EQ(message.SerializeAsString(), bytes);
        }
        if (message.has_snapshot()) phone.state = message.snapshot().state();
        if (message.has_update()) phone.state = message.update().state();
        if (message.has_probe()) phone.probes.push_back(message.probe().id());
        if (message.lobby().has_standings()) phone.standings.push_back(message.lobby().standings());
        if (message.has_probe() || message.lobby().has_standings()) phone.inbox.pop_back();
    };
    server.on_close = [this](ConnectionId connection, std::uint16_t code) { phones_.at(connection).close_code = code; };
}

void NodeFixture::commit() {
    auto due = node().take_commit();
    if (!due) {
        machine.elapsed += std::chrono::milliseconds(machine.limits.commit_wait_ms);
        due = node().take_commit();
    }
    if (!due) return;
    due->run(machine.database);
    node().committed(std::move(due));
}

void NodeFixture::settle() {
    do NodeFixture::commit();
    while (node().ready() && !node().commits().idle());
}

void NodeFixture::wait(Time duration) {
    const Time end = machine.elapsed + duration;
    while (machine.deadline() <= end) {
        machine.elapsed = machine.deadline();
        node().tick();
        if (auto due = node().take_commit()) {
            due->run(machine.database);
            node().committed(std::move(due));
        }
    }
    machine.elapsed = end;
}

void NodeFixture::restart(Time outage) {
    machine.crash();
    machine.elapsed += outage;
    machine.boot();
    settle();
}

Response NodeFixture::http(const std::string& method, const std::string& target, const std::string& token,
                           const std::string& body) {
    std::optional<Response> answer;
    reached->routes().handle(make_request(method, target, token, body),
                             [&](Response response) { answer = std::move(response); });
    // Some answers need a game loaded first, or another node's answer.
    for (int commits = 0; commits < 6 && !answer; ++commits) commit();
    return answer.value();
}

std::string NodeFixture::new_guest() {
    return parsed<v1::CreateGuestResponse>(http("POST", "/api/v1/guests").body).token();
}

Phone& NodeFixture::open(Encoding encoding) {
    const ConnectionId connection = phones_.size() + 1;
    Phone& phone = phones_[connection] = {connection, reached};
    node().opened(connection, encoding);
    return phone;
}

Phone& NodeFixture::sign_in(const std::string& token) {
    const std::string own = token.empty() ? new_guest() : token;
    Phone& phone = open();
    phone.token = own;
    EXPECT_TRUE(ask(phone, R"({"hello": {"protocolVersion": 1, "capabilities": )" + capabilities + R"(, "token": ")" +
                               own + "\"}}")
                    .has_welcome());
    return phone;
}

Phone& NodeFixture::reconnect(const Phone& old) {
    Phone& phone = sign_in(old.token);
    EXPECT_TRUE(enter(phone, old.game_id).has_snapshot());
    return phone;
}

Phone& NodeFixture::start(const std::string& level) {
    Phone& phone = sign_in();
    EXPECT_TRUE(enter(phone, request_game(phone, "MODE_SOLO", level).game_assigned().game_id()).has_snapshot());
    return phone;
}

void NodeFixture::send(Phone& phone, const std::string& json) {
    phone.machine->node().received(phone.connection, parsed<v1::ClientMessage>(json).SerializeAsString(),
                                   Encoding::binary);
}

v1::ServerMessage NodeFixture::ask(Phone& phone, const std::string& json) {
    send(phone, json);
    settle();
    EXPECT_EQ(phone.inbox.size(), 1U) << "answers to " << json;
    return take(phone);
}

v1::ServerMessage NodeFixture::take(Phone& phone) {
    v1::ServerMessage message = phone.inbox.at(0);
    phone.inbox.pop_front();
    return message;
}

v1::LobbyEvent NodeFixture::request_game(Phone& phone, const std::string& mode, const std::string& level,
                                         std::string key) {
    if (key.empty()) key = "a-key-for-game-no-" + std::to_string(++keys_made_);
    return ask(phone, R"({"lobby": {"startGame": {"requestKey": ")" + key + R"(", "mode": ")" + mode +
                          R"(", "level": ")" + level + "\"}}}")
        .lobby();
}

v1::ServerMessage NodeFixture::enter(Phone& phone, const std::string& game_id) {
    phone.game_id = game_id;
    const v1::ServerMessage answer = ask(phone, join_message(game_id));
    return answer.has_offer() ? ask(phone, R"({"ready": {"nonce": "MDEyMzQ1Njc4OWFiY2RlZg=="}})") : answer;
}

std::string NodeFixture::join_message(const std::string& game_id) {
    return R"({"join": {"gameId": ")" + game_id + "\"}}";
}

std::string NodeFixture::move_message(std::uint32_t number, const v1::CellPair& swap) {
    return R"({"move": {"onNumber": )" + std::to_string(number) + R"(, "swap": )" + to_json(swap) + "}}";
}

std::string NodeFixture::hint_message(const Phone& phone) {
    return move_message(phone.state.number(), phone.state.hint());
}

v1::Update NodeFixture::play_hint(Phone& phone) {
    const v1::ServerMessage answer = ask(phone, hint_message(phone));
    EXPECT_TRUE(answer.has_update()) << answer.DebugString();
    return answer.update();
}

Record NodeFixture::record_of(const Phone& phone) {
    const Response response = http("GET", "/api/v1/games/" + phone.game_id + "/replay", phone.token);
    const auto verified = verify_replay(response.body);
    if (!verified) throw std::runtime_error("the replay fails: " + verified.error());
    Record record = *decode_record(open_replay(response.body)->record);
    record.level = {};
    return record;
}

}  // namespace match3::server
