#include "server/cluster/gateway.hpp"

#include <algorithm>

namespace match3::server {
namespace {

using namespace std::chrono_literals;

constexpr Time between_looks = 20ms;
// For a owner that gives no answer.
constexpr Time between_tries = 1s;

v1::ClientMessage message_for(const JoinRequest& request) {
    v1::ClientMessage message;
    if (request.role == Role::follower) {
        message.mutable_lobby()->mutable_follow()->set_game_id(request.game_id);
    } else {
        message.mutable_join()->set_game_id(request.game_id);
        message.mutable_join()->set_watch(request.role == Role::watcher);
        message.mutable_join()->set_seat(request.seat);
    }
    return message;
}

/// Of an encoded `ServerMessage`. Its field numbers fit in its first byte.
int kind_of(std::string_view message) {
    return message.empty() ? 0 : static_cast<std::uint8_t>(message[0]) >> 3;
}

/// Notes that the remote session behind the link has gone. Returns true if the session depended on it.
bool lose_remote_session(Session& session, ConnectionId link) {
    if (!session.relayed) return false;
    std::erase(session.relayed->links, link);
    return session.relayed->game_link == link || session.relayed->lobby_link == link;
}

}  // namespace

bool Gateway::relay(Session& session, const v1::ClientMessage& message) {
    if (message.has_ping()) return false;
    if (message.has_join()) return to_same_game(session, message, message.join().game_id());
    if (message.has_leave()) leave_game(session);
    if (!message.has_lobby()) return to_game(session, message);

    using Request = v1::LobbyRequest;
    const Request& request = message.lobby();
    switch (request.kind_case()) {
        case Request::kFollow: return to_same_game(session, message, request.follow().game_id());
        case Request::kDraw:
        case Request::kRematch: return to_game(session, message);
        case Request::kStartGame:
            return spec_of(static_cast<Mode>(request.start_game().mode())).has_rivals() && to_lobby(session, message);
        case Request::kEnterQueue:
        case Request::kCreateRoom:
        case Request::kJoinRoom:
        case Request::kStartRoom:
        case Request::kStopWaiting: return to_lobby(session, message);
        case Request::KIND_NOT_SET: break;
    }
    return false;
}

bool Gateway::to_game(Session& session, const v1::ClientMessage& message) {
    if (!session.relayed || session.relayed->game_link == 0) return false;
    forward(session, session.relayed->game_link, message);
    return true;
}

bool Gateway::to_same_game(Session& session, const v1::ClientMessage& message, const std::string& game_id) {
    if (session.relayed && session.relayed->game != from_hex<GameId>(game_id)) leave_game(session);
    return to_game(session, message);
}

bool Gateway::to_lobby(Session& session, const v1::ClientMessage& message) {
    if (peers_.leads() || peers_.workers().empty()) return false;
    if (const ConnectionId link = peers_.link_to(peers_.workers()[0])) {
        forward(session, link, message).lobby_link = link;
    } else {
        sessions_.close(session, v1::CLOSE_CODE_TRY_AGAIN);
    }
    return true;
}

void Gateway::leave_game(Session& session) {
    v1::ClientMessage message;
    message.mutable_leave();
    if (to_game(session, message)) session.relayed->game_link = 0;
}

Relayed& Gateway::forward(Session& session, ConnectionId link, const v1::ClientMessage& message) {
    if (!session.relayed) session.relayed = std::make_unique<Relayed>();
    std::vector<ConnectionId>& links = session.relayed->links;
    v1::PeerMessage wrapped;
    wrapped.mutable_forward()->set_connection(session.connection);
    *wrapped.mutable_forward()->mutable_message() = message;
    if (std::find(links.begin(), links.end(), link) == links.end()) {
        links.push_back(link);
        write_sign_in(session, *wrapped.mutable_forward()->mutable_sign_in());
    }
    peers_.send(link, wrapped);
    return *session.relayed;
}

void Gateway::seek(Session& session, const JoinRequest& request, const RemoteOwner& where) {
    // The game has moved on since its gateway looked.
    if (session.is_remote()) return sessions_.close(session, v1::CLOSE_CODE_TRY_AGAIN);
    const ConnectionId link = peers_.link_to(where.owner);
    if (link != 0 && spec_of(where.listing.mode).has_rivals()) {
        Relayed& relayed = forward(session, link, message_for(request));
        relayed.game_link = link;
        relayed.game = where.listing.id;
        return session.joining.reset();
    }
    if (link != 0) {
        peers_.announce(session, link);
        v1::PeerMessage message;
        message.mutable_yield()->set_connection(session.connection);
        message.mutable_yield()->set_game(std::string(view(where.listing.id)));
        peers_.send(link, message);
    }
    const bool settled = peers_.is_member(where.owner);
    searches_[session.connection] = {request, world_.now() + (settled ? between_tries : between_looks),
                                     link == 0 && settled ? where.owner : 0};
}

void Gateway::yielded(const v1::PeerYield& yield) {
    try_again(yield.connection());
}

void Gateway::try_again(ConnectionId connection) {
    const auto search = searches_.extract(connection);
    Session* session = sessions_.find(connection);
    if (search.empty() || session == nullptr) return;
    const JoinRequest& request = search.mapped().request;
    if (session->joining == from_hex<GameId>(request.game_id)) seating_.join(*session, request);
}

void Gateway::tick() {
    const Time now = world_.now();
    next_look_ = now + between_looks;
    std::vector<ConnectionId> due;
    for (const auto& [connection, search] : searches_) {
        const Epoch lost = search.lost_owner;
        if (search.again_at <= now || (lost != 0 && (peers_.link_to(lost) != 0 || !peers_.is_member(lost)))) {
            due.push_back(connection);
        }
    }
    for (const ConnectionId connection : due) try_again(connection);
}

void Gateway::leave(const Session& session) {
    searches_.erase(session.connection);
    if (!session.relayed) return;
    v1::PeerMessage message;
    message.mutable_gone()->set_connection(session.connection);
    message.mutable_gone()->set_departure(static_cast<std::uint32_t>(session.departure));
    for (const ConnectionId link : session.relayed->links) peers_.send(link, message);
}

void Gateway::deliver(ConnectionId link, const v1::PeerDelivery& delivery) {
    Session* session = sessions_.find(delivery.connection());
    if (session == nullptr || !session->relayed) return;
    Relayed& relayed = *session->relayed;
    const int kind = kind_of(delivery.message());
    bool of_a_game = kind != v1::ServerMessage::kError;
    if (v1::ServerMessage message; kind == v1::ServerMessage::kLobby && message.ParseFromString(delivery.message())) {
        const v1::LobbyEvent& event = message.lobby();
        of_a_game = event.has_standings();
        if (event.has_queued() || event.has_room()) relayed.lobby_link = link;
        if (relayed.lobby_link == link && (event.has_game_assigned() || event.has_wait_ended())) relayed.lobby_link = 0;
    }
    // News of a game that it has left could be taken for news of its next.
    if (!of_a_game || link == relayed.game_link) sessions_.send(*session, delivery.message());
}

void Gateway::close(ConnectionId link, const v1::PeerClose& close) {
    Session* session = sessions_.find(close.connection());
    if (session == nullptr) return;
    if (lose_remote_session(*session, link) || close.code() != v1::CLOSE_CODE_TRY_AGAIN)
        sessions_.close(*session, close.code());
}

void Gateway::lost(ConnectionId link) {
    sessions_.close_if(v1::CLOSE_CODE_TRY_AGAIN,
                       [link](Session& session) { return lose_remote_session(session, link); });
}

}  // namespace match3::server
