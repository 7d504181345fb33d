#pragma once

#include <deque>

#include "server/cluster/peers.hpp"

namespace match3::server {

/// Finds out who is connected, by asking the other nodes. Nothing is stored, so signing in costs nothing more, and a
/// node that dies leaves nobody behind as online.
class Presence : Component {
public:
    using Answered = std::function<void(const std::set<PlayerId>& online)>;

    Presence(Runtime& runtime, Peers& peers) : Component(runtime), peers_(peers) {}

    /// `then` is called once. The players of a node that is slow to answer count as away.
    void ask(const std::vector<PlayerId>& players, Answered then);
    /// Does this node's part of that for another.
    void serve(ConnectionId link, const v1::PeerCall& call);

    [[nodiscard]] Time deadline() const { return waiting_.empty() ? never : waiting_.front()->due; }
    void tick();

private:
    struct Question {
        Time due{};
        std::size_t awaited = 0;
        std::set<PlayerId> online;
        Answered then;

        void answer();
    };

    Peers& peers_;
    /// Oldest first.
    std::deque<std::shared_ptr<Question>> waiting_;
};

}  // namespace match3::server
