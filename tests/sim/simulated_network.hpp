#pragma once

#include <map>

#include "tests/sim/machine.hpp"
#include "tests/sim/witness.hpp"
#include "tools/player/transport.hpp"

namespace match3::server {

/// Runs a machine and the links to it in simulated time, and does to both what goes wrong in the field.
/// Everything follows from the machine's seed.
class SimulatedNetwork final : public tools::Transport {
public:
    SimulatedNetwork(Machine& machine, Findings& findings);

    /// Runs all that is due in this much time.
    void run_for(Time duration);
    /// One time in `odds`.
    bool chance(int odds);
    Time between(Time least, Time most);

    /// While set, things go wrong.
    bool stormy = true;

    std::unique_ptr<Socket> open(Listener& listener) override;
    void request(Call call, Answer answer) override;
    [[nodiscard]] std::int64_t now_ms() const override { return machine_.elapsed.count() / 1000; }
    void fill_random(std::span<std::uint8_t> bytes) override { machine_.fill_random(bytes); }

private:
    struct Link;
    class LinkEnd;

    void after(Time delay, std::function<void()> event);
    /// These keep the order of what travels one way on a link.
    void to_server(const std::shared_ptr<Link>& link, std::function<void(Node&)> arrive);
    void to_client(const std::shared_ptr<Link>& link, std::function<void(Listener&)> arrive);
    Time latency();

    void start_commit();
    void run_commit();
    void make_trouble();
    void break_a_link();
    void crash();

    Machine& machine_;
    Findings& findings_;
    Witness witness_;
    std::multimap<Time, std::function<void()>> events_;
    /// The links that the running server has accepted.
    std::map<ConnectionId, std::shared_ptr<Link>> links_;
    std::map<int, Answer> requests_;
    ConnectionId last_connection_ = 0;
    int last_request_ = 0;
    std::unique_ptr<Commit> commit_;
    int boots_ = 0;
};

}  // namespace match3::server
