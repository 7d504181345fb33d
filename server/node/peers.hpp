#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "match3/v1/peers.pb.h"
#include "server/node/journal.hpp"
#include "server/node/sessions.hpp"
#include "server/node/shared_clock.hpp"

namespace match3::server {

inline constexpr Time between_pulses = std::chrono::milliseconds(500);

/// The other nodes: who they are by the database, one link to each, and which of them leads. No promise rests on a
/// link. Only the database says who owns a game.
class Peers {
public:
    /// With no membership there are none, and this node leads. `lost` is called for a link that has ended.
    Peers(World& world, const Limits& limits, const Journal& journal, const Membership* membership,
          std::function<void(ConnectionId)> lost)
        : world_(world), limits_(limits), journal_(journal), membership_(membership), lost_(std::move(lost)) {}

    [[nodiscard]] bool possible() const { return membership_ != nullptr; }

    /// Takes the roster as it has just been read: opens the links that are missing, and ends those that are dead.
    void update(std::vector<Member> members);
    /// Tells the others how this node is.
    void pulse(const v1::PeerPulse& own, bool draining);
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
    [[nodiscard]] bool leads() const { return !possible() || (!workers_.empty() && workers_[0] == journal_.epoch()); }
    /// Another node leads, and has been heard from. After an outage the roster may still list one that has given up.
    [[nodiscard]] bool follows() const { return !workers_.empty() && !leads() && pulse_of(workers_[0]) != nullptr; }

    void send(ConnectionId link, const v1::PeerMessage& message) { world_.send(link, message.SerializeAsString()); }
    void announce(const Session& session, ConnectionId link);
    /// `then` is called once, with an error if the link ends first.
    void call(ConnectionId link, const v1::PeerCall& call, std::function<void(const v1::PeerAnswer&)> then);

    void write_nodes(v1::ListNodesResponse& out) const;
    void add_showcases(v1::ListWatchableGamesResponse& list) const;

    SharedClock clock;

private:
    struct Link {
        Epoch epoch = 0;
        Time heard{};
        /// The roster has had its epoch.
        bool listed = false;
        std::optional<v1::PeerPulse> pulse;
        std::map<std::uint64_t, std::function<void(const v1::PeerAnswer&)>> calls;
    };

    void accept(ConnectionId link, const v1::PeerHello& hello);
    void dial(const Member& member);
    /// Null if none has come.
    [[nodiscard]] const v1::PeerPulse* pulse_of(Epoch epoch) const;
    [[nodiscard]] bool is_draining(const Member& member) const;
    void find_workers();

    World& world_;
    const Limits& limits_;
    const Journal& journal_;
    const Membership* membership_;
    std::function<void(ConnectionId)> lost_;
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
