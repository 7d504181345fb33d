#include "tests/sim/simulated_network.hpp"

namespace match3::server {

using namespace std::chrono_literals;

struct SimulatedNetwork::Link {
    Listener* listener;
    SimulatedServer* server;
    ConnectionId connection = 0;
    /// Nothing gets through any more, and neither end is told.
    bool dead = false;
    Time last_to_server{};
    Time last_to_client{};
};

class SimulatedNetwork::LinkEnd final : public Socket {
public:
    LinkEnd(SimulatedNetwork& network, std::shared_ptr<Link> link) : network_(network), link_(std::move(link)) {}

    ~LinkEnd() override {
        link_->listener = nullptr;
        network_.to_server(link_, [&links = network_.links_, link = link_](Node& node) {
            links.erase(link->connection);
            node.closed(link->connection);
        });
    }

    void send(std::string_view message) override {
        network_.to_server(link_, [link = link_, bytes = std::string(message)](Node& node) {
            node.received(link->connection, bytes, Encoding::binary);
        });
    }

private:
    SimulatedNetwork& network_;
    std::shared_ptr<Link> link_;
};

SimulatedNetwork::SimulatedNetwork(Machine& machine, int nodes, Findings& findings)
    : Timeline(machine.elapsed, machine.random_bits),
      first_(machine),
      findings_(findings),
      witness_(machine.database, findings) {
    if (nodes > 1) machine.address = std::to_string(0);
    add_server(machine);
    for (int i = 1; i < nodes; ++i) add_server(others_.emplace_back(machine, std::to_string(i)));
    make_trouble();
    if (nodes > 1) check_leases();
}

void SimulatedNetwork::add_server(Machine& machine) {
    SimulatedServer& server = servers_.emplace_back(machine, *this, witness_, findings_,
                                                    [this, i = servers_.size()] { crashed(servers_[i]); });
    // Nodes are at different distances from a database that they share.
    if (!machine.address.empty()) server.round_trip = between(0ms, chance(4) ? 30ms : 5ms);
    machine.on_dial = [this, &server](std::string_view address) { return between_nodes_.dial(server, address); };
    machine.on_send = [this, &machine](ConnectionId connection, std::string_view message) {
        witness_.look_for_secrets(machine.node(), message);
        if (between_nodes_.send(connection, message) || !links_.contains(connection)) return;
        witness_.sent(connection, message);
        to_client(links_[connection], [bytes = std::string(message)](Listener& client) { client.received(bytes); });
    };
    machine.on_close = [this](ConnectionId connection, std::uint16_t code) {
        between_nodes_.close(connection);
        if (auto link = links_.extract(connection))
            to_client(link.mapped(), [code](Listener& client) { client.closed(code); });
    };
    machine.boot();
}

SimulatedServer& SimulatedNetwork::pick_server() {
    for (int tries = 1;; ++tries) {
        SimulatedServer& server = servers_[below(servers_.size())];
        if (tries == 3 || (server.is_running() && !server.machine.node().draining())) return server;
    }
}

Time SimulatedNetwork::latency() {
    return stormy && chance(100) ? between(200ms, 3s) : between(1ms, 60ms);
}

void SimulatedNetwork::run_for(Time duration) {
    const Time end = now() + duration;
    for (;;) {
        SimulatedServer* due = nullptr;
        Time next_tick = never;
        for (SimulatedServer& server : servers_) {
            if (const Time deadline = server.deadline(); deadline < next_tick)
                std::tie(due, next_tick) = std::pair(&server, deadline);
        }
        first_.elapsed = std::min({next(), next_tick, end});
        if (now() == next()) {
            run_next();
        } else if (due != nullptr && now() == next_tick) {
            due->handle([due] { due->machine.node().tick(); });
        } else {
            return;
        }
    }
}

void SimulatedNetwork::make_trouble() {
    after(between(0s, 4s), [this] { make_trouble(); });
    SimulatedServer& server = servers_[below(servers_.size())];
    if (!stormy || !server.is_running()) return;
    const bool several = servers_.size() > 1;
    if (several) findings_.count("remote sessions", static_cast<std::int64_t>(server.machine.node().remote_sessions()));
    if (chance(40)) {
        server.crash();
    } else if (chance(several ? 15 : 40)) {
        findings_.count(several ? "drains" : "clean stops");
        server.handle([&server] { server.machine.node().stop(); });
    } else if (several && chance(30)) {
        server.freeze(between(1s, 12s));
    } else if (several && chance(10)) {
        between_nodes_.break_one();
    } else if (chance(2)) {
        break_a_link();
    }
}

void SimulatedNetwork::break_a_link() {
    if (links_.empty()) return;
    const auto link = std::next(links_.begin(), static_cast<std::ptrdiff_t>(below(links_.size())))->second;
    link->dead = true;
    // Either end may notice at once, or only by its own time-out.
    const bool client_notices = !chance(3);
    const bool server_notices = !chance(3);
    findings_.count(client_notices && server_notices ? "cut links" : "half-open links");
    if (server_notices) {
        links_.erase(link->connection);
        link->server->handle([link] { link->server->machine.node().closed(link->connection); });
    }
    if (client_notices && link->listener != nullptr) link->listener->closed(0);
}

void SimulatedNetwork::check_leases() {
    after(500ms, [this] { check_leases(); });
    if (std::none_of(servers_.begin(), servers_.end(), std::mem_fn(&SimulatedServer::is_running))) return;
    findings_.count_if(first_.close_expired_epoch(), "leases that ended");
}

void SimulatedNetwork::crashed(const SimulatedServer& server) {
    between_nodes_.crashed(server);
    // What the server had sent still arrives.
    std::erase_if(links_, [&](const auto& each) {
        if (each.second->server == &server) to_client(each.second, [](Listener& client) { client.closed(0); });
        return each.second->server == &server;
    });
    std::erase_if(requests_, [&](const auto& each) {
        if (each.second.first == &server) after(latency(), [answer = each.second.second] { answer(0, "reset"); });
        return each.second.first == &server;
    });
}

void SimulatedNetwork::to_server(const std::shared_ptr<Link>& link, std::function<void(Node&)> arrive) {
    link->last_to_server = std::max(link->last_to_server, now() + latency());
    at(link->last_to_server, [this, link, arrive = std::move(arrive)] {
        link->server->handle([this, link, arrive] {
            if (!link->dead && links_.contains(link->connection)) arrive(link->server->machine.node());
        });
    });
}

void SimulatedNetwork::to_client(const std::shared_ptr<Link>& link, std::function<void(Listener&)> arrive) {
    link->last_to_client = std::max(link->last_to_client, now() + latency());
    at(link->last_to_client, [link, arrive = std::move(arrive)] {
        if (!link->dead && link->listener != nullptr) arrive(*link->listener);
    });
}

std::unique_ptr<tools::Transport::Socket> SimulatedNetwork::open(Listener& listener) {
    auto link = std::make_shared<Link>(Link{&listener, &pick_server()});
    link->last_to_server = now() + latency();
    at(link->last_to_server, [this, link] {
        if (!link->server->machine.is_up()) return to_client(link, [](Listener& client) { client.closed(0); });
        link->connection = ++last_connection_;
        links_[link->connection] = link;
        link->server->handle([this, link] {
            to_client(link, [](Listener& client) { client.opened(); });
            link->server->machine.node().opened(link->connection, Encoding::binary);
        });
    });
    return std::make_unique<LinkEnd>(*this, link);
}

void SimulatedNetwork::request(Call call, Answer answer) {
    after(latency(), [this, call = std::move(call), answer = std::move(answer)] {
        SimulatedServer& server = pick_server();
        Machine& machine = server.machine;
        if (!machine.is_up()) return answer(0, "refused");
        requests_[++last_request_] = {&server, answer};
        const Reply reply = [this, &machine, number = last_request_](const Response& response) {
            witness_.look_for_secrets(machine.node(), response.body);
            const bool lost = stormy && chance(10);
            after(latency(), [then = requests_.extract(number).mapped().second, response, lost] {
                then(lost ? 0 : response.status, response.body);
            });
        };
        server.handle([&machine, call, reply] {
            machine.routes().handle(make_request(call.method, call.path, call.token, call.body), reply);
        });
    });
}

}  // namespace match3::server
