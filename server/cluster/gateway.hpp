#pragma once

#include <map>

#include "server/cluster/peers.hpp"
#include "server/play/seating.hpp"

namespace match3::server {

/// Serves this node's connections whose game or lobby is on another. A game with one seat is fetched. For all else,
/// messages are relayed to a remote session there and back.
class Gateway : Component {
public:
    Gateway(Runtime& runtime, Seating& seating, Peers& peers) : Component(runtime), seating_(seating), peers_(peers) {}

    /// Returns false if the message is for this node to deal with.
    bool divert(Session& session, const v1::ClientMessage& message) {
        return (session.relayed || (message.has_lobby() && runtime_.has_peers() && !session.is_remote())) &&
               relay(session, message);
    }
    /// For a game that another node has.
    void seek(Session& session, const JoinRequest& request, const RemoteOwner& where);
    /// The session is about to be forgotten.
    void leave(const Session& session);

    void deliver(ConnectionId link, const v1::PeerDelivery& delivery);
    void close(ConnectionId link, const v1::PeerClose& close);
    void yielded(const v1::PeerYield& yield);
    void lost(ConnectionId link);

    [[nodiscard]] Time deadline() const { return searches_.empty() ? never : next_look_; }
    void tick();

private:
    /// A request that is to be tried again.
    struct Search {
        JoinRequest request;
        Time again_at{};
        /// The game's owner, if that is out of reach. Its return or its end brings the next try forward.
        Epoch lost_owner = 0;
    };

    bool relay(Session& session, const v1::ClientMessage& message);
    bool to_game(Session& session, const v1::ClientMessage& message);
    bool to_same_game(Session& session, const v1::ClientMessage& message, const std::string& game_id);
    bool to_lobby(Session& session, const v1::ClientMessage& message);
    void leave_game(Session& session);
    Relayed& forward(Session& session, ConnectionId link, const v1::ClientMessage& message);
    void try_again(ConnectionId connection);

    Seating& seating_;
    Peers& peers_;
    std::map<ConnectionId, Search> searches_;
    Time next_look_{};
};

}  // namespace match3::server
