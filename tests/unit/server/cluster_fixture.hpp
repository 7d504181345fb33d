#pragma once

#include <set>

#include "tests/unit/server/contest_fixture.hpp"

namespace match3::server {

inline double in_ms(std::chrono::duration<double, std::milli> time) {
    return time.count();
}

/// Three nodes on one database, with links that take no time. Node 0 leads.
class ClusterFixture : public ContestFixture {
protected:
    ClusterFixture();

    /// Of every node.
    void commit() override;
    void settle() override;
    void wait(Time duration) override;
    Machine& owner(const Phone& phone) override;

    /// Sends new connections and requests to this node, and returns it.
    Node& at(int number);
    Phone& sign_in_at(int number, const std::string& token = "");
    /// Paired by the queue and begun. The first phone's node has the game.
    std::pair<Phone&, Phone&> start_across(const std::string& mode, int first, int second);
    /// Its number, or -1.
    int node_with(const Phone& phone);
    v1::ClusterNode listed(int number);

    void kill(int number);
    /// These do nothing, and what is sent to them waits.
    std::set<int> frozen;
    /// Of node 0. Their commits are made, but the node does not hear so.
    std::set<std::size_t> slow_writers;

private:
    struct End {
        int node;
        ConnectionId far_end;
    };
    /// With no message, the link's end.
    struct Parcel {
        ConnectionId to;
        std::optional<std::string> message;
    };

    void attach(int number);
    bool runs(int number) { return machines_.at(number)->is_up() && !frozen.contains(number); }
    void close_link(ConnectionId link);
    /// Delivers what is on the links, and runs the commits that are due. Returns false if there was nothing to do.
    bool step();

    std::deque<Machine> others_;
    std::vector<Machine*> machines_{&machine};
    std::map<ConnectionId, End> ends_;
    std::deque<Parcel> parcels_;
    std::vector<std::unique_ptr<Commit>> unheard_;
    ConnectionId last_link_ = 1'000'000;
};

}  // namespace match3::server
