#pragma once

#include <deque>

#include "tests/sim/simulated_server.hpp"

namespace match3::server {

/// The links between the nodes of a cluster, whose addresses are their places in the list.
class SimulatedLinks {
public:
    SimulatedLinks(std::deque<SimulatedServer>& servers, Timeline& timeline, Findings& findings, ConnectionId& last_id)
        : servers_(servers), timeline_(timeline), findings_(findings), last_id_(last_id) {}

    ConnectionId dial(SimulatedServer& from, std::string_view address);
    // These two return false if the number is not that of an open link.
    bool send(ConnectionId link, std::string_view message);
    bool close(ConnectionId link);

    void crashed(const SimulatedServer& server);
    void break_one();

private:
    struct End {
        SimulatedServer* server;
        ConnectionId far_end;
        /// Nothing gets through from here any more.
        bool dead = false;
        Time last_arrival{};
    };

    /// In the order of sending, if the far end is still open by then.
    void travel(End& from, std::function<void(Node&, ConnectionId)> arrive);

    std::deque<SimulatedServer>& servers_;
    Timeline& timeline_;
    Findings& findings_;
    ConnectionId& last_id_;
    std::map<ConnectionId, End> ends_;
};

}  // namespace match3::server
