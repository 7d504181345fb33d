#include "server/node/json_depth.hpp"
#include "server/node/messages.hpp"
#include "server/node/node_parts.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// Enough for a phone that sends all that it queued in a tunnel.
constexpr int message_burst_seconds = 2;
// A client waits for each answer, so only a flood gets here. It bounds memory while the database stalls.
constexpr int max_waiting_per_session = 64;

/// The key of a request that leads to a stored game, which is empty for StartRoom. Nothing for any other request.
std::optional<std::string> key_of_start(const v1::LobbyRequest& request) {
    switch (request.kind_case()) {
        case v1::LobbyRequest::kStartGame: return request.start_game().request_key();
        case v1::LobbyRequest::kEnterQueue: return request.enter_queue().request_key();
        case v1::LobbyRequest::kRematch: return request.rematch().request_key();
        case v1::LobbyRequest::kStartRoom: return "";
        default: return std::nullopt;
    }
}

}  // namespace

bool Node::Parts::starts_too_often(Session& session, const v1::LobbyRequest& request) {
    const auto key = key_of_start(request);
    // The node that has the connection has counted it.
    if (!key || session.is_stand_in()) return false;
    // The player comes first, so that one who floods does not use up what the others at their address share.
    const std::size_t player = std::hash<std::string_view>()(view(session.player));
    const bool own_allowed = starts_by_player.allow(player, world.now(), limits.starts_per_minute);
    if (own_allowed && starts_by_address.allow(session.address, world.now(), limits.address_starts_per_minute)) {
        return false;
    }
    ++counters.limits_hit.start_rate;
    const v1::Error error =
        own_allowed ? rate_limited("too many games were started from this address",
                                   Time(1min) / limits.address_starts_per_minute)
                    : rate_limited("you have started too many games", Time(1min) / limits.starts_per_minute);
    v1::ServerMessage answer;
    if (request.has_start_room()) {
        *answer.mutable_lobby()->mutable_refused() = error;
    } else {
        answer.mutable_lobby()->mutable_start_refused()->set_request_key(*key);
        *answer.mutable_lobby()->mutable_start_refused()->mutable_error() = error;
    }
    sessions.send(session, answer);
    return true;
}

bool Node::Parts::floods(Session& session, bool too_fast) {
    if (!too_fast && session.waiting < max_waiting_per_session) return false;
    ++counters.limits_hit.message_rate;
    sessions.close(session, v1::CLOSE_CODE_RATE_LIMITED, v1::ERROR_CODE_RATE_LIMITED, "too many messages");
    return true;
}

void Node::Parts::receive(Session& session, std::string_view bytes, Encoding frame) {
    if (floods(session, !session.rate.allow(world.now(), limits.messages_per_second, 1s, message_burst_seconds)))
        return;
    session.heard = world.now();
    google::protobuf::Arena arena(arena_block.data(), arena_block.size());
    auto& message = *google::protobuf::Arena::CreateMessage<v1::ClientMessage>(&arena);
    if (frame != session.encoding) {
        return malformed(session, "send binary frames, or text frames under the match3.json subprotocol");
    }
    if (frame == Encoding::json) {
        if (const auto cause = check_json_depth(bytes, limits.json_depth)) {
            ++counters.limits_hit.json_depth;
            return malformed(session, *cause);
        }
        if (const auto cause = from_json(bytes, message)) return malformed(session, *cause);
    } else if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
        return malformed(session, "the frame is not a ClientMessage");
    }
    dispatch(session, message);
}

void Node::Parts::hear(ConnectionId link, std::string_view bytes) {
    google::protobuf::Arena arena(arena_block.data(), arena_block.size());
    auto& message = *google::protobuf::Arena::CreateMessage<v1::PeerMessage>(&arena);
    if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return peers.close(link);
    if (!peers.hear(link, message)) return;
    using Message = v1::PeerMessage;
    switch (message.kind_case()) {
        case Message::kForward: {
            counters.relayed_moves += message.forward().message().has_move() ? 1 : 0;
            Session* session = stand_ins.find_or_open(link, message.forward());
            if (session != nullptr && !floods(*session, false)) dispatch(*session, message.forward().message());
            return;
        }
        case Message::kSignIn: return stand_ins.signed_in(link, message.sign_in());
        case Message::kGone: return stand_ins.gone(link, message.gone());
        case Message::kYield: return stand_ins.yield(link, message.yield());
        case Message::kDelivery: return gateway.deliver(link, message.delivery());
        case Message::kClose: return gateway.close(link, message.close());
        case Message::kYielded: return gateway.yielded(message.yielded());
        case Message::kCall: return back_office.serve(link, message.call());
        case Message::kRoom: return matchmaker.take_room(message.room());
        default: return;
    }
}

void Node::Parts::dispatch(Session& session, const v1::ClientMessage& message) {
    using Message = v1::ClientMessage;
    if (message.kind_case() == Message::KIND_NOT_SET) return malformed(session, "the message is of no known kind");
    if (message.has_hello() ? session.stage != Session::Stage::connected : session.stage != Session::Stage::signed_in) {
        return out_of_order(session, "send Hello first, once, and wait for Welcome");
    }
    if (message.has_lobby() && starts_too_often(session, message.lobby())) return;
    if (gateway.divert(session, message)) return;
    // A watcher's move is refused, which is no breach of the protocol.
    const bool playing = session.game != nullptr && (session.game->game || session.role != Role::player);
    switch (message.kind_case()) {
        case Message::kHello: return lobby.hello(session, message.hello());
        case Message::kPing: return pong(session);
        case Message::kJoin: {
            const v1::Join& join = message.join();
            return referee.join(session,
                                join.watch() ? Wish{join.game_id(), Role::watcher, join.seat()} : Wish{join.game_id()});
        }
        case Message::kReady: {
            const auto nonce = from_bytes<Bytes<16>>(message.ready().nonce());
            if (!nonce) return malformed(session, "a nonce is 16 bytes");
            if (session.game == nullptr || session.role != Role::player) {
                return out_of_order(session, "Ready answers an Offer");
            }
            return referee.ready(session, *nonce);
        }
        case Message::kMove: {
            if (!playing) return out_of_order(session, "a Move needs a Snapshot before it");
            const auto move = read_move(message.move());
            if (!move) return malformed(session, "a Move is a swap or a known booster");
            return referee.move(session, message.move().on_number(), *move);
        }
        case Message::kResign:
            if (!playing) return out_of_order(session, "Resign needs a Snapshot before it");
            return referee.resign(session, message.resign().continue_number());
        case Message::kProbe: return referee.probe_answered(session, message.probe().id());
        case Message::kLeave: return referee.leave(session);
        case Message::kLobby: return dispatch(session, message.lobby());
        case Message::KIND_NOT_SET: return;
    }
}

void Node::Parts::dispatch(Session& session, const v1::LobbyRequest& request) {
    using Request = v1::LobbyRequest;
    v1::ServerMessage answer;
    switch (request.kind_case()) {
        case Request::kStartGame: {
            const v1::Mode mode = request.start_game().mode();
            const bool with_bot = mode == v1::MODE_RACE || mode == v1::MODE_DUEL;
            return with_bot ? matchmaker.play_bot(session, request.start_game())
                            : lobby.start_game(session, request.start_game());
        }
        case Request::kEnterQueue: return matchmaker.enter_queue(session, request.enter_queue());
        case Request::kCreateRoom: return matchmaker.create_room(session, request.create_room());
        case Request::kJoinRoom: return matchmaker.join_room(session, request.join_room());
        case Request::kStartRoom: return matchmaker.start_room(session);
        case Request::kStopWaiting: return matchmaker.stop_waiting(session);
        case Request::kRematch: return matchmaker.rematch(session, request.rematch());
        case Request::kFollow: return referee.join(session, {request.follow().game_id(), Role::follower});
        case Request::kDraw: {
            const auto error = referee.draw(session, request.draw().wanted());
            if (!error) return;
            *answer.mutable_lobby()->mutable_refused() = *error;
            break;
        }
        case Request::KIND_NOT_SET:
            *answer.mutable_lobby()->mutable_unsupported() =
                make_error(v1::ERROR_CODE_UNSUPPORTED, "the request is of no known kind");
    }
    sessions.send(session, answer, session.game != nullptr ? session.game->last_commit : 0);
}

void Node::Parts::pong(Session& session) {
    v1::ServerMessage message;
    message.mutable_pong();
    sessions.send(session, message);
}

void Node::Parts::malformed(Session& session, std::string_view cause) {
    sessions.close(session, v1::CLOSE_CODE_PROTOCOL_ERROR, v1::ERROR_CODE_MALFORMED, cause);
}

void Node::Parts::out_of_order(Session& session, std::string_view cause) {
    sessions.close(session, v1::CLOSE_CODE_PROTOCOL_ERROR, v1::ERROR_CODE_OUT_OF_ORDER, cause);
}

}  // namespace match3::server
