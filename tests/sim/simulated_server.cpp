#include "tests/sim/simulated_server.hpp"

namespace match3::server {

using namespace std::chrono_literals;

void SimulatedServer::handle(std::function<void()> event) {
    if (!machine.is_up()) return;
    if (frozen_) return held_.push_back(std::move(event));
    event();
    if (machine.is_up() && machine.node().stopped()) crash();
    if (!machine.is_up()) return;
    while (auto commit = machine.node().take_commit()) start_commit(std::move(commit));
}

void SimulatedServer::handle_after(Time delay, std::function<void()> event) {
    timeline_.after(delay, [this, boot = boots_, event = std::move(event)] {
        if (boot == boots_) handle(event);
    });
}

std::int64_t SimulatedServer::commits_under_way() const {
    return std::ssize(commits_) - std::count(commits_.begin(), commits_.end(), nullptr);
}

void SimulatedServer::start_commit(std::unique_ptr<Commit> commit) {
    std::unique_ptr<Commit>& slot = commits_.at(commit->writer);
    MATCH3_CHECK(!slot);
    slot = std::move(commit);
    witness_.commit_taken(machine.node(), *slot);
    findings_.count_if(commits_under_way() > 1, "commits beside others");
    const auto duration = [this] {
        const bool hangs = timeline_.stormy && timeline_.chance(machine.address.empty() ? 200 : 400);
        return round_trip / 2 + (hangs ? timeline_.between(100ms, 4s) : timeline_.between(100us, 5ms));
    };
    handle_after(duration(), [this, duration, &slot] {
        const Time asking = run_commit(*slot) * round_trip;
        if (machine.is_up())
            handle_after(asking + duration(), [this, &slot] { machine.node().committed(std::move(slot)); });
    });
    // Chance alone would seldom hit these few milliseconds. A node among others commits far more often.
    const bool alone = machine.address.empty();
    if (!timeline_.stormy || !timeline_.chance(alone ? 100 : 400)) return;
    handle_after(timeline_.between(0ms, 8ms),
                 [this, alone] { alone || timeline_.chance(2) ? crash() : freeze(timeline_.between(1s, 12s)); });
}

std::int64_t SimulatedServer::run_commit(Commit& commit) {
    using Fault = FaultyDatabase::Fault;
    const bool fails = timeline_.stormy && timeline_.chance(machine.address.empty() ? 150 : 600);
    Fault fault = !fails ? Fault::none : timeline_.chance(2) ? Fault::answer_is_lost : Fault::commit_fails;
    if (commit.epoch == 0) failovers_ = machine.database.failovers;
    if (failovers_ != machine.database.failovers) fault = Fault::commit_fails;
    findings_.count_if(fault == Fault::answer_is_lost, "commits whose answer was lost");
    findings_.count_if(fault == Fault::commit_fails, "failed commits");
    machine.database.fault = fault;
    Disk* const disk = machine.disk();
    // A few writes into this commit, or into the next.
    if (disk != nullptr && timeline_.stormy && timeline_.chance(100)) {
        disk->cut_power_after(1 + static_cast<int>(timeline_.below(12)));
    }
    machine.database.round_trips = 0;
    commit.run(machine.database);
    const std::int64_t round_trips = machine.database.round_trips;
    findings_.expect(commit.writer != 0 || commit.number == 0 || round_trips == 0,
                     "a commit of moves took more than one round trip");
    machine.database.fault = Fault::none;
    const bool fenced = commit.error && commit.error->ends_with("has been closed");
    findings_.count_if(fenced, "commits of a closed epoch");
    if (fault != Fault::commit_fails && !fenced) witness_.commit_stored(machine.node(), commit);
    if (disk != nullptr && !disk->has_power()) {
        findings_.count("power cuts in a commit");
        crash();
    }
    return round_trips;
}

void SimulatedServer::crash() {
    if (!machine.is_up()) return;
    if (!machine.node().stopped())
        findings_.count(commits_under_way() > 0 ? "crashes in a commit" : "crashes between commits");
    findings_.count("stalls", static_cast<std::int64_t>(machine.node().counters().stalls));
    ++boots_;
    frozen_ = false;
    held_.clear();
    commits_ = {};
    findings_.count("unsynced sectors lost", machine.crash());
    crashed_();
    timeline_.after(timeline_.between(10ms, timeline_.chance(5) ? 30s : 1s), [this] {
        machine.boot();
        handle([] {});
    });
}

void SimulatedServer::freeze(Time duration) {
    if (!is_running()) return;
    findings_.count(commits_under_way() > 0 ? "freezes in a commit" : "freezes between commits");
    frozen_ = true;
    timeline_.after(duration, [this, boot = boots_] {
        if (boot != boots_) return;
        frozen_ = false;
        for (auto& event : std::exchange(held_, {})) {
            if (boot == boots_) handle(std::move(event));
        }
    });
}

}  // namespace match3::server
