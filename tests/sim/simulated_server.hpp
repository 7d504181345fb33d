#pragma once

#include "tests/sim/machine.hpp"
#include "tests/sim/timeline.hpp"
#include "tests/sim/witness.hpp"

namespace match3::server {

/// Does for a machine what a host does, and lets it crash, freeze and start again.
class SimulatedServer {
public:
    /// `crashed` is to end the machine's connections.
    SimulatedServer(Machine& own, Timeline& timeline, Witness& witness, Findings& findings,
                    std::function<void()> crashed)
        : machine(own), timeline_(timeline), witness_(witness), findings_(findings), crashed_(std::move(crashed)) {}

    [[nodiscard]] bool is_running() const { return machine.is_up() && !frozen_; }
    [[nodiscard]] Time deadline() { return is_running() ? machine.deadline() : never; }
    /// The event reaches the node now, or when it has thawed, or never if it crashes first.
    void handle(std::function<void()> event);

    void crash();
    void freeze(Time duration);

    Machine& machine;
    /// To the database.
    Time round_trip{};

private:
    void start_commit(std::unique_ptr<Commit> commit);
    /// Returns how many round trips it took.
    std::int64_t run_commit(Commit& commit);
    [[nodiscard]] std::int64_t commits_under_way() const;
    /// Unless it has crashed by then.
    void handle_after(Time delay, std::function<void()> event);

    Timeline& timeline_;
    Witness& witness_;
    Findings& findings_;
    std::function<void()> crashed_;
    /// By their writers.
    std::array<std::unique_ptr<Commit>, CommitQueue::max_writers> commits_;
    int boots_ = 0;
    /// The database's count when the node last connected, which it does in a recovery.
    int failovers_ = 0;
    bool frozen_ = false;
    std::vector<std::function<void()>> held_;
};

}  // namespace match3::server
