#pragma once

#include "server/cluster/peers.hpp"

namespace match3::server {

/// Tells players that their inbox has changed, on whichever node they are. It asks nothing of the database. If a link
/// fails, they find the message when they next look.
class InboxBell : Component {
public:
    InboxBell(Runtime& runtime, Peers& peers) : Component(runtime), peers_(peers) {}

    /// For the addressees of a commit that is durable.
    void ring(std::vector<PlayerId> players);
    /// For those of another node's.
    void hear(const v1::PeerPlayers& players);

private:
    /// Returns false unless their connection ends at this node.
    bool ring_here(const PlayerId& player);

    Peers& peers_;
};

}  // namespace match3::server
