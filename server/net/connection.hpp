#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <chrono>
#include <set>
#include <unordered_map>

#include "server/net/network.hpp"
#include "server/net/stream.hpp"

namespace match3::server {

using SteadyClock = std::chrono::steady_clock;

class Connection;
class WebSockets;

/// Every open connection, by its id.
struct Registry {
    boost::unordered_flat_map<std::uint64_t, Connection*> connections;
    std::uint64_t last_id = 0;
    NetworkLimitsHit limits_hit;
};

/// What the connections of one port share.
struct Port {
    Registry& registry;
    const TrustedProxies& proxies;
    const AllowedOrigins& origins;
    WebSockets& web_sockets;
    HttpHandler& http;
    SocketHandler* sockets;
    PortLimits limits;
    int open_connections = 0;
    /// Those of them that are only being told that there is no room.
    int turned_away = 0;
    std::unordered_map<std::string, int> open_by_address;
    /// Those that have been logged.
    std::set<std::string> refused_origins;
};

/// One connection's part of what its address may have.
class AddressShare {
public:
    /// Returns false, and takes none, if the address has all that it may.
    bool take(Port& port, const std::string& address) {
        if (port.limits.connections_per_address == 0) return true;
        Entry& entry = *port.open_by_address.try_emplace(address).first;
        if (entry.second >= port.limits.connections_per_address) return false;
        ++entry.second;
        entry_ = {&entry, GiveBack{&port}};
        return true;
    }

    /// Empty where addresses have no limits.
    [[nodiscard]] std::string_view address() const { return entry_ ? std::string_view(entry_->first) : ""; }

private:
    using Entry = std::pair<const std::string, int>;

    struct GiveBack {
        void operator()(Entry* entry) const {
            if (--entry->second == 0) port->open_by_address.erase(std::string(entry->first));
        }
        Port* port;
    };

    std::unique_ptr<Entry, GiveBack> entry_{nullptr, GiveBack{}};
};

/// Unless it is a WebSocket, its pending operations own it.
class Connection {
public:
    explicit Connection(Registry& registry) : registry_(registry), id_(++registry.last_id) {
        registry_.connections.emplace(id_, this);
    }
    virtual ~Connection() { registry_.connections.erase(id_); }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    virtual void send(std::string_view /*message*/) {}
    virtual void close(std::uint16_t /*code*/) {}
    /// Closes the socket with no more ado.
    virtual void cut() = 0;

    /// One sweep a second cuts the connections that are past it.
    SteadyClock::time_point deadline = SteadyClock::time_point::max();

protected:
    Registry& registry_;
    const std::uint64_t id_;
};

/// One that counts against a port's limit.
class PortConnection : public Connection {
public:
    explicit PortConnection(Port& port) : Connection(port.registry), port_(port) { ++port_.open_connections; }
    ~PortConnection() override { --port_.open_connections; }

protected:
    Port& port_;
};

void serve_http(Port& port, Socket socket);

}  // namespace match3::server
