#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/http.hpp"
#include "server/net/origins.hpp"
#include "server/net/proxies.hpp"

namespace match3::server {

class Certificate;

struct Address {
    std::string host;
    std::uint16_t port = 0;
};

/// "HOST:PORT", with an IPv6 host in brackets.
[[nodiscard]] std::string to_string(const Address& address);
[[nodiscard]] std::optional<Address> parse_address(std::string_view text);

/// The status that a server answers a GET of the path with. Throws `std::runtime_error` if it gives none in time.
[[nodiscard]] int probe(const Address& address, const std::string& path, std::chrono::seconds patience);

struct PortLimits {
    /// Past it, a request gets status 503.
    int connections = 50'000;
    /// Past it, status 429; 0: no limit. A carrier puts thousands of phones behind one address.
    int connections_per_address = 10'000;
    /// The largest that a client has reason to send is a hello, at a tenth of this.
    int message_bytes = 4 * 1024;
    int body_bytes = 16 * 1024;
    /// What may wait beyond the kernel's own buffer. A client this far behind has stopped reading.
    int send_queue_bytes = 256 * 1024;
    /// For the first request with its TLS handshake, and for a WebSocket to open and to close.
    std::chrono::seconds handshake{};
    /// Between requests.
    std::chrono::seconds idle{};
    /// Empty, or as in "/games/frog". A request's path may begin with it or not, since some proxies remove it.
    std::string path_prefix;
    /// A body may have this many bytes instead, at paths that begin so.
    std::vector<std::string_view> upload_paths;
    int upload_bytes = 0;
    /// With one, the port speaks TLS. It must outlive the network.
    const Certificate* certificate = nullptr;
    /// Whether it then still takes plain HTTP from this machine, where nobody can listen in.
    bool plain_on_loopback = false;
};

/// Each port holds this many more for a moment, to tell them that it is full. Any others are just closed.
inline constexpr int max_connections_turned_away = 64;

/// What happens on WebSockets. Input is told of only from within `Network::read_input`, and after `opened` has
/// returned.
class SocketHandler {
public:
    /// `json` tells whether the client chose the match3.json subprotocol.
    virtual void opened(std::uint64_t connection, bool json, std::string_view address) = 0;
    /// These have input, which is about to be read.
    virtual void expect(std::span<const std::uint64_t> connections) = 0;
    virtual void received(std::uint64_t connection, std::string_view message, bool is_text) = 0;
    virtual void closed(std::uint64_t connection) = 0;

protected:
    ~SocketHandler() = default;
};

/// What happens on links between nodes. Neither is called from within a function of `Network`.
class LinkHandler {
public:
    /// The other end has proved that it holds the key.
    virtual void heard(std::uint64_t link, std::string_view message) = 0;
    virtual void unlinked(std::uint64_t link) = 0;

protected:
    ~LinkHandler() = default;
};

using LinkKey = std::array<std::uint8_t, 32>;

/// The event loop, with its listeners and connections. It knows nothing of the game.
/// Only `post` may be called from another thread.
class Network {
public:
    Network(TrustedProxies proxies, AllowedOrigins origins);
    ~Network();

    /// Returns the port, which matters if 0 was asked for. With `sockets`, it is a port for players: /ws takes
    /// WebSockets, and a page's origin is checked there and under /api/. Throws `std::runtime_error` with the cause.
    std::uint16_t listen(const Address& address, const PortLimits& limits, HttpHandler& http, SocketHandler* sockets);

    /// Likewise, for links from other nodes.
    std::uint16_t listen_for_links(const Address& address, const LinkKey& key, LinkHandler& handler);
    /// Opens a link with the same key and handler. Its number comes from the same series as those of connections.
    std::uint64_t dial(const Address& address);

    /// Both do nothing if the connection or the link has gone.
    void send(std::uint64_t connection, std::string_view message);
    void close(std::uint64_t connection, std::uint16_t code);

    /// The handler is called while WebSockets have something for `read_input`, unless they are not being watched.
    void on_input(std::function<void()> handler);
    void watch_input(bool wanted);
    /// Returns true if more may be waiting.
    bool read_input();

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
