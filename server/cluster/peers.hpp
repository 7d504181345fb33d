#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "match3/v1/peers.pb.h"
#include "server/runtime/commit_queue.hpp"
#include "server/runtime/runtime.hpp"
#include "server/runtime/sessions.hpp"
#include "server/runtime/shared_clock.hpp"

namespace match3::server {

inline constexpr Time between_renewals = std::chrono::milliseconds(500);

/// The other nodes: who they are by the database, one link to each, and which of them leads. No promise rests on a
/// link. Only the database says who owns a game.
class Peers : Component {
public:
    /// A node that has its database to itself has none, and leads.
    explicit Peers(Runtime& runtime) : Component(runtime) {}

    /// Called for a link that has ended.
    std::function<void(ConnectionId)> on_lost;

    /// Takes the roster as it has just been read: opens the links that are missing, and ends those that are dead.
    void update(std::vector<Member> members);
    /// Tells the others how this node is.
    void report(const v1::PeerPulse& own, bool draining);
    /// Returns true if the message is for somebody else to deal with.
    bool hear(ConnectionId id, const v1::PeerMessage& message);
    void close(ConnectionId id);
    /// For when the epoch is lost.
    void clear();

    /// 0 unless that epoch is another node's, and seems to be alive.
    [[nodiscard]] ConnectionId link_to(Epoch epoch) const;
    /// To all that seem to be alive.
    [[nodiscard]] std::vector<ConnectionId> links() const;
    [[nodiscard]] bool is_member(Epoch epoch) const;
    /// The epochs of the nodes that take work, oldest first. The first leads.
    [[nodiscard]] const std::vector<Epoch>& workers() const { return workers_; }
    [[nodiscard]] bool leads() const {
        return !runtime_.has_peers() || (!workers_.empty() && workers_[0] == commits_.epoch());
    }
    /// Another node leads, and has been heard from. After an outage the roster may still list one that has given up.
    [[nodiscard]] bool follows() const { return !workers_.empty() && !leads() && report_of(workers_[0]) != nullptr; }

    void send(ConnectionId link, const v1::PeerMessage& message) { world_.send(link, message.SerializeAsString()); }
    void announce(const Session& session, ConnectionId link);
    /// `then` is called once, with an error if the link ends first.
    void call(ConnectionId link, const v1::PeerCall& call, std::function<void(const v1::PeerAnswer&)> then);

    void write_nodes(v1::ListNodesResponse& out) const;
    void add_live_games(v1::ListWatchableGamesResponse& list) const;

private:
    struct Link {
        Epoch epoch = 0;
        Time heard{};
        /// The roster has had its epoch.
        bool listed = false;
        std::optional<v1::PeerPulse> report;
        std::map<std::uint64_t, std::function<void(const v1::PeerAnswer&)>> calls;
    };

    void accept(ConnectionId link, const v1::PeerHello& hello);
    void dial(const Member& member);
    /// Null if none has come.
    [[nodiscard]] const v1::PeerPulse* report_of(Epoch epoch) const;
    [[nodiscard]] bool is_draining(const Member& member) const;
    void find_workers();

    std::vector<Member> members_;
    std::vector<Epoch> workers_;
    std::map<ConnectionId, Link> links_;
    std::map<Epoch, ConnectionId> by_epoch_;
    /// Those whose link has ended, and that have not been heard from since.
    std::set<Epoch> silent_;
    v1::PeerPulse own_;
    std::uint64_t last_call_ = 0;
};

void write_sign_in(const Session& session, v1::PeerSignIn& out);
[[nodiscard]] v1::Error node_unavailable();

}  // namespace match3::server
