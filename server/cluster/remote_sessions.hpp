#pragma once

#include "server/cluster/peers.hpp"
#include "server/play/referee.hpp"

namespace match3::server {

/// What this node does for connections that end at others: the far side of `Gateway`.
class RemoteSessions : Component {
public:
    RemoteSessions(Runtime& runtime, LiveGames& games, Referee& referee, Peers& peers)
        : Component(runtime), games_(games), referee_(referee), peers_(peers) {}

    void signed_in(ConnectionId link, const v1::PeerSignIn& sign_in);
    /// The session that is to receive the message, or null if it has been closed.
    Session* find_or_open(ConnectionId link, const v1::PeerForward& forward);
    void gone(ConnectionId link, const v1::PeerGone& gone);
    void yield(ConnectionId link, const v1::PeerYield& yield);
    void lost(ConnectionId link);

private:
    LiveGames& games_;
    Referee& referee_;
    Peers& peers_;
};

}  // namespace match3::server
