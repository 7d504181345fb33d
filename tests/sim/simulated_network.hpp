#pragma once

#include "tests/sim/simulated_links.hpp"
#include "tools/player/transport.hpp"

namespace match3::server {

/// Runs machines and the links to them in simulated time, and does to both what goes wrong in the field.
/// Everything follows from the first machine's seed.
class SimulatedNetwork final : public tools::Transport, public Timeline {
public:
    /// With several nodes, the others are made to share the machine's database.
    SimulatedNetwork(Machine& machine, int nodes, Findings& findings);

    /// Runs all that is due in this much time.
    void run_for(Time duration);
    std::deque<SimulatedServer>& servers() { return servers_; }

    std::unique_ptr<Socket> open(Listener& listener) override;
    void request(Call call, Answer answer) override;
    [[nodiscard]] std::int64_t now_ms() const override { return now().count() / 1000; }
    void fill_random(std::span<std::uint8_t> bytes) override { first_.fill_random(bytes); }

private:
    struct Link;
    class LinkEnd;

    void add_server(Machine& machine);
    /// As a balancer would, which is sometimes wrong.
    SimulatedServer& pick_server();
    /// These keep the order of what travels one way on a link.
    void to_server(const std::shared_ptr<Link>& link, std::function<void(Node&)> arrive);
    void to_client(const std::shared_ptr<Link>& link, std::function<void(Listener&)> arrive);
    Time latency();

    void make_trouble();
    void break_a_link();
    void check_leases();
    void crashed(const SimulatedServer& server);

    Machine& first_;
    Findings& findings_;
    Witness witness_;
    std::deque<Machine> others_;
    std::deque<SimulatedServer> servers_;
    /// The links that running servers have accepted.
    std::map<ConnectionId, std::shared_ptr<Link>> links_;
    std::map<int, std::pair<SimulatedServer*, Answer>> requests_;
    ConnectionId last_connection_ = 0;
    int last_request_ = 0;
    SimulatedLinks between_nodes_{servers_, *this, findings_, last_connection_};
};

}  // namespace match3::server
