#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <chrono>
#include <unordered_map>

#include "server/net/network.hpp"

namespace match3::server {

using SteadyClock = std::chrono::steady_clock;

// A concrete executor, and no timer for each operation: Beast's usual set-up costs a third more CPU and twice the
// memory.
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

class Connection;

/// Every open connection, by its id.
struct Registry {
    std::unordered_map<std::uint64_t, Connection*> connections;
    std::uint64_t last_id = 0;
    int web_sockets = 0;
    NetworkLimitsHit limits_hit;
};

/// What the connections of one port share.
struct Port {
    Registry& registry;
    const TrustedProxies& proxies;
    HttpHandler& http;
    SocketHandler* sockets;
    int max_connections;
    int open_connections = 0;
};

/// Its pending operations own it.
class Connection {
public:
    explicit Connection(Port& port) : port_(port), id_(++port.registry.last_id) {
        port_.registry.connections.emplace(id_, this);
        ++port_.open_connections;
    }
    virtual ~Connection() {
        port_.registry.connections.erase(id_);
        --port_.open_connections;
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    virtual void send(std::string_view /*message*/) {}
    virtual void close(std::uint16_t /*code*/) {}
    /// Closes the socket with no more ado.
    virtual void cut() = 0;

    /// One sweep a second cuts the connections that are past it.
    SteadyClock::time_point deadline = SteadyClock::time_point::max();

protected:
    Port& port_;
    const std::uint64_t id_;
};

void serve_http(Port& port, Socket socket);

}  // namespace match3::server
