#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/net/http.hpp"
#include "server/net/proxies.hpp"

namespace match3::server {

struct Address {
    std::string host;
    std::uint16_t port = 0;
};

/// "HOST:PORT", with an IPv6 host in brackets.
[[nodiscard]] std::string to_string(const Address& address);

/// The status that a server answers a GET of the path with. Throws `std::runtime_error` if it gives none in time.
[[nodiscard]] int probe(const Address& address, const std::string& path, std::chrono::seconds patience);

/// What happens on WebSockets. None is called from within `Network::send` or `Network::close`.
class SocketHandler {
public:
    /// `json` tells whether the client chose the match3.json subprotocol.
    virtual void opened(std::uint64_t connection, bool json) = 0;
    virtual void received(std::uint64_t connection, std::string_view message, bool is_text) = 0;
    virtual void closed(std::uint64_t connection) = 0;

protected:
    ~SocketHandler() = default;
};

/// The event loop, with its listeners and connections. It knows nothing of the game.
/// Only `post` may be called from another thread.
class Network {
public:
    explicit Network(TrustedProxies proxies);
    ~Network();

    /// Returns the port, which matters if 0 was asked for. Past `max_connections`, a request gets status 503. With
    /// `sockets`, /ws takes WebSockets. Throws `std::runtime_error` with the cause.
    std::uint16_t listen(const Address& address, int max_connections, HttpHandler& http, SocketHandler* sockets);

    /// Both do nothing if the connection has gone.
    void send(std::uint64_t connection, std::string_view message);
    void close(std::uint64_t connection, std::uint16_t code);

    void post(std::function<void()> work);
    /// Replaces the alarm that was set before.
    void set_alarm(std::chrono::steady_clock::time_point when, std::function<void()> ring);
    /// For the first SIGINT or SIGTERM. The second ends the process at once.
    void on_stop_signal(std::function<void()> handler);
    /// For every SIGHUP.
    void on_hangup(std::function<void()> handler);

    [[nodiscard]] const NetworkLimitsHit& limits_hit() const;

    void run();
    /// Stops listening, and has `run` return once WebSockets have had a moment to close.
    void finish();

private:
    class Loop;
    std::unique_ptr<Loop> loop_;
};

}  // namespace match3::server
