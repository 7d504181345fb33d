#include "tests/sim/simulated_links.hpp"

namespace match3::server {

using namespace std::chrono_literals;

ConnectionId SimulatedLinks::dial(SimulatedServer& from, std::string_view address) {
    SimulatedServer& to = servers_.at(std::stoul(std::string(address)));
    const ConnectionId near_end = ++last_id_;
    const ConnectionId far_end = ++last_id_;
    ends_[near_end] = {&from, far_end};
    ends_[far_end] = {&to, near_end};
    if (!to.machine.is_up()) close(far_end);
    return near_end;
}

void SimulatedLinks::travel(End& from, std::function<void(Node&, ConnectionId)> arrive) {
    if (from.dead) return;
    const bool slow = timeline_.stormy && timeline_.chance(300);
    const Time latency = slow ? timeline_.between(50ms, 2s) : timeline_.between(100us, 2ms);
    from.last_arrival = std::max(from.last_arrival, timeline_.now() + latency);
    timeline_.at(from.last_arrival, [this, to = from.far_end, arrive = std::move(arrive)] {
        if (!ends_.contains(to)) return;
        SimulatedServer& server = *ends_[to].server;
        server.handle([this, &server, to, arrive] {
            if (ends_.contains(to)) arrive(server.machine.node(), to);
        });
    });
}

bool SimulatedLinks::send(ConnectionId link, std::string_view message) {
    if (!ends_.contains(link)) return false;
    travel(ends_[link], [bytes = std::string(message)](Node& node, ConnectionId to) { node.heard(to, bytes); });
    return true;
}

bool SimulatedLinks::close(ConnectionId link) {
    auto end = ends_.extract(link);
    if (end.empty()) return false;
    travel(end.mapped(), [this](Node& node, ConnectionId to) {
        ends_.erase(to);
        node.unlinked(to);
    });
    return true;
}

void SimulatedLinks::crashed(const SimulatedServer& server) {
    for (auto next = ends_.begin(); next != ends_.end();) {
        const auto end = next++;
        if (end->second.server == &server) close(end->first);
    }
}

void SimulatedLinks::break_one() {
    if (ends_.empty()) return;
    auto& [id, end] = *std::next(ends_.begin(), static_cast<std::ptrdiff_t>(timeline_.below(ends_.size())));
    findings_.count("broken links between nodes");
    end.dead = true;
    if (timeline_.chance(2)) return;
    end.server->handle([this, &node = end.server->machine, link = id] {
        if (ends_.erase(link) != 0) node.node().unlinked(link);
    });
}

}  // namespace match3::server
