// The event loop, with a real socket on loopback.

#include "server/net/network.hpp"

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <unistd.h>

namespace match3::server {
namespace {

using namespace std::chrono_literals;
using namespace std::string_view_literals;

class EventLoop : public testing::Test, HttpHandler, SocketHandler {
protected:
    EventLoop() {
        const std::uint16_t port = network.listen({"127.0.0.1"}, {.handshake = 10s, .idle = 10s}, *this, this);
        const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
        EXPECT_EQ(connect(client, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
        network.on_input([this] { network.read_input(); });
    }
    ~EventLoop() override { close(client); }

    void send(std::string_view bytes) const { EXPECT_EQ(write(client, bytes.data(), bytes.size()), std::ssize(bytes)); }

    Network network{{}, {}};
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    std::function<void()> while_opening;
    std::vector<std::string> told;

private:
    void handle(const Request& /*request*/, const Reply& reply) override { reply({404}); }
    [[nodiscard]] Response reject(int status, std::string_view /*cause*/) const override { return {status}; }

    void opened(std::uint64_t /*connection*/, bool /*json*/, std::string_view /*address*/) override {
        while_opening();
        told.emplace_back("opened");
    }
    void expect(std::span<const std::uint64_t> /*connections*/) override {}
    void received(std::uint64_t /*connection*/, std::string_view message, bool /*is_text*/) override {
        told.emplace_back(message);
    }
    void closed(std::uint64_t /*connection*/) override {
        told.emplace_back("closed");
        network.finish();
    }
};

TEST_F(EventLoop, TellsOfASocketBeforeItsInputEvenIfInputIsReadMeanwhile) {
    send(
        "GET /ws HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n");
    while_opening = [this] {
        send("\x82\x85\0\0\0\0hello"sv);
        network.read_input();
        shutdown(client, SHUT_WR);
    };
    network.run();
    EXPECT_THAT(told, testing::ElementsAre("opened", "hello", "closed"));
}

}  // namespace
}  // namespace match3::server
