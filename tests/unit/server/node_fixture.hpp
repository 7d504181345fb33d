#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <map>

#include "match3/replay/replay.hpp"
#include "match3/v1/play.pb.h"
#include "server/messages/json.hpp"
#include "tests/sim/machine.hpp"

namespace match3::server {

using namespace std::chrono_literals;

/// The far end of one connection.
struct Phone {
    ConnectionId connection = 0;
    Machine* machine = nullptr;
    std::string token;
    std::deque<v1::ServerMessage> inbox;
    /// Every byte that it was ever sent.
    std::string heard;
    int close_code = 0;
    std::string game_id;
    v1::State state;
    /// These two kinds come at times of their own, so they are kept out of the inbox.
    std::deque<v1::Standings> standings;
    std::deque<std::uint32_t> probes;
};

/// A node whose every step is the test's to make.
class NodeFixture : public testing::Test {
protected:
    NodeFixture();

    /// Runs the commit that is gathering, if any, with its answer.
    virtual void commit();
    /// Runs commits until none is wanted.
    virtual void settle();
    /// Lets time pass, with every tick and commit on the way.
    virtual void wait(Time duration);
    void restart(Time outage = 1s);

    Response http(const std::string& method, const std::string& target, const std::string& token = "",
                  const std::string& body = "");
    std::string new_guest();

    Phone& open(Encoding encoding = Encoding::binary);
    /// Connected and welcomed; as a new guest if no token is given.
    Phone& sign_in(const std::string& token = "");
    /// Signed in again, with a snapshot of the same game.
    Phone& reconnect(const Phone& old);
    /// A new guest with the first snapshot of a solo game.
    Phone& start(const std::string& level);

    /// Gives the node a `ClientMessage` written in JSON, and commits nothing.
    void send(Phone& phone, const std::string& json);
    /// Sends, settles, and takes the only answer.
    v1::ServerMessage ask(Phone& phone, const std::string& json);
    v1::ServerMessage take(Phone& phone);

    v1::LobbyEvent request_game(Phone& phone, const std::string& mode, const std::string& level, std::string key = "");
    /// Joins, and answers an offer.
    v1::ServerMessage enter(Phone& phone, const std::string& game_id);
    static std::string join_message(const std::string& game_id);
    static std::string move_message(std::uint32_t number, const v1::CellPair& swap);
    static std::string hint_message(const Phone& phone);
    v1::Update play_hint(Phone& phone);

    /// Downloaded and verified.
    Record record_of(const Phone& phone);

    Node& node() { return reached->node(); }
    /// Has the machine's messages go to the phones.
    void attach_phones(Machine& server);

    Machine machine;
    /// Where new connections and requests go.
    Machine* reached = &machine;
    /// What phones announce when they sign in.
    std::string capabilities = "[1, 2, 3, 4, 5, 6, 7]";

private:
    std::map<ConnectionId, Phone> phones_;
    int keys_made_ = 0;
};

template <class Message>
Message parsed(const std::string& json) {
    Message message;
    EXPECT_EQ(from_json(json, message), std::nullopt);
    return message;
}

}  // namespace match3::server
