// Speaks for the server with libprotobuf, to a session on a fake network.
#pragma once

#include <gmock/gmock.h>

#include "tests/sdk/c/fake_network.hpp"
#include "tests/unit/client/host.hpp"

namespace match3::sdk {

using client::Lines;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;

class SessionFixture : public testing::Test {
protected:
    const match3_session_event& next() {
        static constexpr match3_session_event none{};
        const match3_session_event* event = match3_session_poll(net);
        return event ? *event : none;
    }

    std::vector<std::uint32_t> kinds() {
        std::vector<std::uint32_t> all;
        while (const match3_session_event* event = match3_session_poll(net)) all.push_back(event->kind);
        return all;
    }

    /// The frames since the last call, in protobuf's text format.
    Lines sent() {
        Lines lines;
        for (const std::string& frame : std::exchange(net.frames, {})) {
            v1::ClientMessage message;
            EXPECT_TRUE(message.ParseFromString(frame));
            lines.push_back(message.ShortDebugString());
        }
        return lines;
    }

    void receive_bytes(const std::string& frame) { match3_report_frame(net, net.socket, frame.data(), frame.size()); }
    void receive(const v1::ServerMessage& message) { receive_bytes(message.SerializeAsString()); }
    void receive(const std::string& text) { receive(client::parse(text)); }

    /// To the newest request.
    void answer(std::uint32_t status, const std::string& body) {
        match3_report_answer(net, net.requests.back().id, status, body.data(), body.size());
    }

    /// Leaves only what the session sends after the welcome.
    void welcome() {
        match3_report_opened(net, net.socket);
        kinds();
        net.frames.clear();
        receive("welcome { player_id: 'p1' }");
        kinds();
    }

    void connect(match3_session_options options = {}) {
        options.token = "secret";
        ASSERT_EQ(net.start(options), "");
        welcome();
    }

    void reconnect() {
        match3_report_closed(net, net.socket, 0, nullptr);
        pass(0);
        pass(4000);
        welcome();
    }

    void pass(match3_time ms) {
        net.now += ms;
        kinds();
    }

    void sit_down() {
        connect();
        match3_session_join(net, "g1");
        receive(client::snapshot(client::dealt, 0));
        kinds();
        net.frames.clear();
    }

    FakeNetwork net;
};

}  // namespace match3::sdk
