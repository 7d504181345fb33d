#include "tests/fuzz/stage.hpp"

#include <google/protobuf/stubs/logging.h>

#include <iostream>

#include "match3/v1/admin.pb.h"
#include "server/messages/json.hpp"
#include "server/messages/values.hpp"

namespace match3::fuzz {
namespace {

using namespace server;
using namespace std::chrono_literals;

/// Runs transactions as savepoints, so that one around them all can take an input's work back.
class RewindableDatabase final : public Database {
public:
    void run(const char* sql, Arguments arguments, const Visitor& visit) override { real_->run(sql, arguments, visit); }
    void script(const char* sql) override { real_->script(sql); }
    bool has_table(std::string_view name) override { return real_->has_table(name); }
    void begin(Access /*access*/) override { real_->run("SAVEPOINT work", {}); }
    void commit() override { real_->run("RELEASE work", {}); }
    void rollback() noexcept override {}

private:
    std::unique_ptr<Database> real_ = open_sqlite(":memory:", Access::write);
};

template <class Message>
Message parsed(const std::string& json) {
    Message message;
    MATCH3_CHECK(!from_json(json, message));
    return message;
}

Encoding encoding_of(int player) {
    return player == Stage::players - 1 ? Encoding::json : Encoding::binary;
}

std::vector<LevelFile> levels() {
    std::vector<LevelFile> files{find_level("modern"), find_level("level-01"), find_level("level-20"),
                                 find_level("level-33"), find_level("level-40")};
    files[1].in_campaign = true;
    return files;
}

}  // namespace

Stage::Stage() : machine(levels(), 1) {
    google::protobuf::SetLogHandler(nullptr);
    machine.database.replace(std::make_unique<RewindableDatabase>());
    machine.limits.messages_per_second = 0;
    machine.on_close = [](ConnectionId, std::uint16_t) {};
    machine.on_send = [this](ConnectionId connection, std::string_view bytes) {
        for (int player = 0; player < players; ++player) {
            if (connections_[player] != connection) continue;
            heard[player].emplace_back(bytes);
            MATCH3_CHECK(encoding_of(player) == Encoding::json ||
                         v1::ServerMessage().ParseFromString(heard[player].back()));
        }
    };
    restart();
    for (int player = 0; player < players; ++player) {
        ids[player] =
            parsed<v1::Player>(admin("POST", "players", R"({"studioId": "p)" + std::to_string(player) + "\"}").body)
                .player_id();
        tokens[player] =
            parsed<v1::IssueTokenResponse>(admin("POST", "players/" + ids[player] + "/tokens").body).token();
        connect(player);
    }
    finished_game = order("MODE_TIMED", "", {0});
    play({0}, finished_game, 3);
    send(0, encoded(0, R"({"resign": {}})"));
    solo_game = order("MODE_SOLO", "level-20", {0});
    duel = order("MODE_DUEL", "", {0, 1});
    machine.database.run("SAVEPOINT stage", {});
}

Stage& Stage::fresh() {
    static Stage stage;
    static const Time start = stage.machine.elapsed;
    static const int orders = stage.orders_;
    stage.machine.database.run("ROLLBACK TO stage", {});
    stage.machine.elapsed = start;
    stage.machine.random_bits.seed(2);
    stage.orders_ = orders;
    stage.restart();
    return stage;
}

void Stage::restart() {
    machine.crash();
    // Or the node would notice that the database has been rewound.
    machine.receipts.clear();
    machine.boot();
    settle();
}

void Stage::commit() {
    auto due = machine.node().take_commit();
    if (!due) return;
    due->run(machine.database);
    if (due->error) std::cerr << *due->error << "\n";
    MATCH3_CHECK(!due->error);
    machine.node().committed(std::move(due));
}

void Stage::settle() {
    do {
        machine.elapsed += std::chrono::milliseconds(machine.limits.commit_wait_ms);
        commit();
    } while (!machine.node().commits().idle());
}

void Stage::wait(Time duration) {
    for (const Time end = machine.elapsed + duration; machine.deadline() <= end; commit()) {
        machine.elapsed = machine.deadline();
        machine.node().tick();
    }
}

void Stage::connect(int player) {
    heard[player].clear();
    connections_[player] = ++last_connection_;
    machine.node().opened(connections_[player], encoding_of(player));
    v1::ClientMessage message;
    message.mutable_hello()->set_protocol_version(protocol_version);
    message.mutable_hello()->set_token(tokens[player]);
    for (int each = 1; each <= v1::Capability_MAX; ++each) {
        message.mutable_hello()->add_capabilities(static_cast<v1::Capability>(each));
    }
    send(player, encoding_of(player) == Encoding::json ? to_json(message) : message.SerializeAsString());
}

void Stage::send(int player, std::string_view message) {
    machine.node().received(connections_[player], message, encoding_of(player));
    settle();
}

std::string Stage::encoded(int player, const std::string& json) {
    return encoding_of(player) == Encoding::json ? json : parsed<v1::ClientMessage>(json).SerializeAsString();
}

void Stage::move(int player, const std::string& game) {
    const auto found = machine.node().games().find(from_hex<GameId>(game).value());
    if (found == machine.node().games().end() || !found->second.game || found->second.ended()) return;
    const Game& played = *found->second.game;
    const Seat seat = static_cast<Seat>(std::min(player, played.seats() - 1));
    const auto legal = played.legal(seat).list();
    if (legal.empty()) return;
    v1::ClientMessage message;
    message.mutable_move()->set_on_number(played.number(seat));
    v1::CellPair& swap = *message.mutable_move()->mutable_swap();
    swap.set_from_x(legal.back().from.x);
    swap.set_from_y(legal.back().from.y);
    swap.set_to_x(legal.back().to.x);
    swap.set_to_y(legal.back().to.y);
    send(player, encoding_of(player) == Encoding::json ? to_json(message) : message.SerializeAsString());
}

void Stage::play(const std::vector<int>& seated, const std::string& game, int moves) {
    for (const int player : seated) {
        send(player, encoded(player, R"({"join": {"gameId": ")" + game + "\"}}"));
        send(player, encoded(player, R"({"ready": {"nonce": "MDEyMzQ1Njc4OWFiY2RlZg=="}})"));
    }
    for (int made = 0; made < moves; ++made) {
        move(seated[made % seated.size()], game);
        wait(2s);
    }
}

Response Stage::request(const Request& request) {
    std::vector<Response> answers;
    machine.routes().handle(request, [&](Response answer) { answers.push_back(std::move(answer)); });
    settle();
    MATCH3_CHECK(answers.size() == 1);
    return answers.front();
}

Response Stage::admin(const std::string& method, const std::string& path, const std::string& body) {
    return request(make_request(method, "/admin/v1/" + path, Machine::admin_token, body));
}

std::string Stage::order(const std::string& mode, const std::string& level, const std::vector<int>& seated) {
    auto asked = parsed<v1::CreateGameRequest>(R"({"mode": ")" + mode + "\"}");
    asked.set_request_key("an-order-numbered-" + std::to_string(++orders_));
    asked.set_level(level);
    for (const int player : seated) asked.add_seats()->set_player_id(ids[player]);
    if (mode == "MODE_SOLO") asked.mutable_seats(0)->mutable_boosters()->set_hammer(1);
    return parsed<v1::Game>(admin("POST", "games", to_json(asked)).body).game_id();
}

}  // namespace match3::fuzz
