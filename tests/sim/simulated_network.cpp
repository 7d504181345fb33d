#include "tests/sim/simulated_network.hpp"

namespace match3::server {

using namespace std::chrono_literals;

struct SimulatedNetwork::Link {
    Listener* listener;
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

SimulatedNetwork::SimulatedNetwork(Machine& machine, Findings& findings)
    : machine_(machine), findings_(findings), witness_(findings) {
    machine_.on_send = [this](ConnectionId connection, std::string_view message) {
        witness_.sent(machine_.node(), connection, message);
        if (!links_.contains(connection)) return;
        to_client(links_[connection], [bytes = std::string(message)](Listener& client) { client.received(bytes); });
    };
    machine_.on_close = [this](ConnectionId connection, std::uint16_t code) {
        if (auto link = links_.extract(connection))
            to_client(link.mapped(), [code](Listener& client) { client.closed(code); });
    };
    machine_.boot();
    make_trouble();
}

bool SimulatedNetwork::chance(int odds) {
    return machine_.random_bits() % odds == 0;
}

Time SimulatedNetwork::between(Time least, Time most) {
    return least + Time(static_cast<std::int64_t>(machine_.random_bits() % (most - least).count()));
}

Time SimulatedNetwork::latency() {
    return stormy && chance(100) ? between(200ms, 3s) : between(1ms, 60ms);
}

void SimulatedNetwork::after(Time delay, std::function<void()> event) {
    events_.emplace(machine_.elapsed + delay, std::move(event));
}

void SimulatedNetwork::run_for(Time duration) {
    const Time end = machine_.elapsed + duration;
    for (;;) {
        const Time next_event = events_.empty() ? never : events_.begin()->first;
        const Time next_tick = machine_.deadline();
        machine_.elapsed = std::min({next_event, next_tick, end});
        if (machine_.elapsed == next_event) {
            events_.extract(events_.begin()).mapped()();
        } else if (machine_.elapsed == next_tick) {
            machine_.node().tick();
        } else {
            return;
        }
        if (machine_.is_up() && machine_.node().stopped()) crash();
        if (machine_.is_up()) start_commit();
    }
}

void SimulatedNetwork::start_commit() {
    auto commit = machine_.node().take_commit();
    if (!commit) return;
    MATCH3_CHECK(!commit_);
    commit_ = std::move(commit);
    witness_.commit_taken(machine_.node());
    const auto duration = [this] { return stormy && chance(200) ? between(100ms, 4s) : between(100us, 5ms); };
    after(duration(), [this, duration, boot = boots_] {
        if (boot != boots_) return;
        run_commit();
        after(duration(), [this, boot] {
            if (boot == boots_) machine_.node().committed(std::move(commit_));
        });
    });
    // Chance alone would seldom hit these few milliseconds.
    if (stormy && chance(100)) after(between(0ms, 8ms), [this] { crash(); });
}

void SimulatedNetwork::run_commit() {
    using Fault = FaultyDatabase::Fault;
    const Fault fault = !stormy || !chance(150) ? Fault::none : chance(2) ? Fault::answer_is_lost : Fault::commit_fails;
    findings_.count_if(fault == Fault::answer_is_lost, "commits whose answer was lost");
    findings_.count_if(fault == Fault::commit_fails, "failed commits");
    machine_.database.fault = fault;
    Disk* const disk = machine_.disk();
    // A few writes into this commit, or into the next.
    if (disk != nullptr && stormy && chance(100))
        disk->cut_power_after(1 + static_cast<int>(machine_.random_bits() % 12));
    commit_->run(machine_.database);
    if (fault != Fault::commit_fails) witness_.commit_stored();
    if (disk == nullptr || disk->has_power()) return;
    findings_.count("power cuts in a commit");
    crash();
}

void SimulatedNetwork::make_trouble() {
    after(between(0s, 4s), [this] { make_trouble(); });
    if (!stormy || !machine_.is_up()) return;
    if (chance(40)) {
        crash();
    } else if (chance(40)) {
        findings_.count("clean stops");
        machine_.node().stop();
    } else if (chance(2)) {
        break_a_link();
    }
}

void SimulatedNetwork::break_a_link() {
    if (links_.empty()) return;
    const auto link =
        std::next(links_.begin(), static_cast<std::ptrdiff_t>(machine_.random_bits() % links_.size()))->second;
    link->dead = true;
    // Either end may notice at once, or only by its own time-out.
    const bool client_notices = !chance(3);
    const bool server_notices = !chance(3);
    findings_.count(client_notices && server_notices ? "cut links" : "half-open links");
    if (server_notices) {
        links_.erase(link->connection);
        machine_.node().closed(link->connection);
    }
    if (client_notices && link->listener != nullptr) link->listener->closed(0);
}

void SimulatedNetwork::crash() {
    if (!machine_.is_up()) return;
    if (!machine_.node().stopped()) findings_.count(commit_ ? "crashes in a commit" : "crashes between commits");
    findings_.count("stalls", static_cast<std::int64_t>(machine_.node().counters().stalls));
    ++boots_;
    commit_.reset();
    findings_.count("unsynced sectors lost", machine_.crash());
    // What the server had sent still arrives.
    for (const auto& [connection, link] : std::exchange(links_, {})) {
        to_client(link, [](Listener& client) { client.closed(0); });
    }
    for (const auto& [number, answer] : std::exchange(requests_, {})) {
        after(latency(), [answer = answer] { answer(0, "reset"); });
    }
    after(between(10ms, chance(5) ? 30s : 1s), [this] { machine_.boot(); });
}

void SimulatedNetwork::to_server(const std::shared_ptr<Link>& link, std::function<void(Node&)> arrive) {
    link->last_to_server = std::max(link->last_to_server, machine_.elapsed + latency());
    events_.emplace(link->last_to_server, [this, link, arrive = std::move(arrive)] {
        if (!link->dead && links_.contains(link->connection)) arrive(machine_.node());
    });
}

void SimulatedNetwork::to_client(const std::shared_ptr<Link>& link, std::function<void(Listener&)> arrive) {
    link->last_to_client = std::max(link->last_to_client, machine_.elapsed + latency());
    events_.emplace(link->last_to_client, [link, arrive = std::move(arrive)] {
        if (!link->dead && link->listener != nullptr) arrive(*link->listener);
    });
}

std::unique_ptr<tools::Transport::Socket> SimulatedNetwork::open(Listener& listener) {
    auto link = std::make_shared<Link>(Link{&listener});
    link->last_to_server = machine_.elapsed + latency();
    events_.emplace(link->last_to_server, [this, link] {
        if (!machine_.is_up()) return to_client(link, [](Listener& client) { client.closed(0); });
        link->connection = ++last_connection_;
        links_[link->connection] = link;
        to_client(link, [](Listener& client) { client.opened(); });
        machine_.node().opened(link->connection, Encoding::binary);
    });
    return std::make_unique<LinkEnd>(*this, link);
}

void SimulatedNetwork::request(Call call, Answer answer) {
    after(latency(), [this, call = std::move(call), answer = std::move(answer)] {
        if (!machine_.is_up()) return answer(0, "refused");
        requests_[++last_request_] = answer;
        machine_.routes().handle(make_request(call.method, call.path, call.token, call.body),
                                 [this, number = last_request_](const Response& response) {
                                     witness_.answered(machine_.node(), response.body);
                                     const bool lost = stormy && chance(10);
                                     after(latency(), [then = requests_.extract(number).mapped(), response, lost] {
                                         then(lost ? 0 : response.status, response.body);
                                     });
                                 });
    });
}

}  // namespace match3::server
