#include "server/node/dispatcher.hpp"
#include "server/messages/json.hpp"
#include "server/messages/values.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// Enough for a phone that sends all that it queued in a tunnel.
constexpr int message_burst_seconds = 2;
// A client waits for each answer, so only a flood gets here. It bounds memory while the database stalls.
constexpr int max_waiting_per_session = 64;

}  // namespace

bool Dispatcher::floods(Session& session, bool too_fast) {
    if (!too_fast && session.waiting < max_waiting_per_session) return false;
    ++counters_.limits_hit.message_rate;
    sessions_.close(session, v1::CLOSE_CODE_RATE_LIMITED, v1::ERROR_CODE_RATE_LIMITED, "too many messages");
    return true;
}

void Dispatcher::receive(Session& session, std::string_view bytes, Encoding frame) {
    if (floods(session, !session.rate.allow(world_.now(), limits_.messages_per_second, 1s, message_burst_seconds)))
        return;
    session.heard = world_.now();
    google::protobuf::Arena arena(arena_block_.data(), arena_block_.size());
    auto& message = *google::protobuf::Arena::CreateMessage<v1::ClientMessage>(&arena);
    if (frame != session.encoding) {
        return malformed(session, "send binary frames, or text frames under the match3.json subprotocol");
    }
    if (frame == Encoding::json) {
        if (const auto cause = check_json_depth(bytes, limits_.json_depth)) {
            ++counters_.limits_hit.json_depth;
            return malformed(session, *cause);
        }
        if (const auto cause = from_json(bytes, message)) return malformed(session, *cause);
    } else if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
        return malformed(session, "the frame is not a ClientMessage");
    }
    dispatch(session, message);
}

void Dispatcher::hear(ConnectionId link, std::string_view bytes) {
    google::protobuf::Arena arena(arena_block_.data(), arena_block_.size());
    auto& message = *google::protobuf::Arena::CreateMessage<v1::PeerMessage>(&arena);
    if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return parts_.peers.close(link);
    if (!parts_.peers.hear(link, message)) return;
    using Message = v1::PeerMessage;
    switch (message.kind_case()) {
        case Message::kForward: {
            counters_.relayed_moves += message.forward().message().has_move() ? 1 : 0;
            Session* session = parts_.remote_sessions.find_or_open(link, message.forward());
            if (session != nullptr && !floods(*session, false)) dispatch(*session, message.forward().message());
            return;
        }
        case Message::kSignIn: return parts_.remote_sessions.signed_in(link, message.sign_in());
        case Message::kGone: return parts_.remote_sessions.gone(link, message.gone());
        case Message::kYield: return parts_.remote_sessions.yield(link, message.yield());
        case Message::kDelivery: return parts_.gateway.deliver(link, message.delivery());
        case Message::kClose: return parts_.gateway.close(link, message.close());
        case Message::kYielded: return parts_.gateway.yielded(message.yielded());
        case Message::kCall:
            if (message.call().has_online()) return parts_.presence.serve(link, message.call());
            return parts_.game_calls.serve(link, message.call());
        case Message::kInboxChanged: return parts_.inbox_bell.hear(message.inbox_changed());
        case Message::kRoom: return parts_.rooms.take_over(message.room());
        default: return;
    }
}

void Dispatcher::dispatch(Session& session, const v1::ClientMessage& message) {
    using Message = v1::ClientMessage;
    if (message.kind_case() == Message::KIND_NOT_SET) return malformed(session, "the message is of no known kind");
    if (message.has_hello() ? session.stage != Session::Stage::connected : session.stage != Session::Stage::signed_in) {
        return out_of_order(session, "send Hello first, once, and wait for Welcome");
    }
    if (message.has_lobby() && parts_.start_limiter.refuses(session, message.lobby())) return;
    if (parts_.gateway.divert(session, message)) return;
    // A watcher's move is refused, which is no breach of the protocol.
    const bool playing = session.game != nullptr && (session.game->game || session.role != Role::player);
    switch (message.kind_case()) {
        case Message::kHello: return parts_.sign_in.hello(session, message.hello());
        case Message::kPing: return pong(session);
        case Message::kJoin: {
            const v1::Join& join = message.join();
            return parts_.seating.join(session, join.watch() ? JoinRequest{join.game_id(), Role::watcher, join.seat()}
                                                             : JoinRequest{join.game_id()});
        }
        case Message::kReady: {
            const auto nonce = from_bytes<Bytes<16>>(message.ready().nonce());
            if (!nonce) return malformed(session, "a nonce is 16 bytes");
            if (session.game == nullptr || session.role != Role::player) {
                return out_of_order(session, "Ready answers an Offer");
            }
            return parts_.seating.ready(session, *nonce);
        }
        case Message::kMove: {
            if (!playing) return out_of_order(session, "a Move needs a Snapshot before it");
            const auto move = read_move(message.move());
            if (!move) return malformed(session, "a Move is a swap or a known booster");
            if (parts_.help_sales.take_move(session, message.move().on_number(), *move)) return;
            return parts_.referee.move(session, message.move().on_number(), *move);
        }
        case Message::kResign:
            if (!playing) return out_of_order(session, "Resign needs a Snapshot before it");
            return parts_.referee.resign(session, message.resign().continue_number());
        case Message::kProbe: return parts_.referee.probe_answered(session, message.probe().id());
        case Message::kLeave: return parts_.seating.leave(session);
        case Message::kLobby: return dispatch(session, message.lobby());
        case Message::KIND_NOT_SET: return;
    }
}

void Dispatcher::dispatch(Session& session, const v1::LobbyRequest& request) {
    using Request = v1::LobbyRequest;
    v1::LobbyEvent answer;
    switch (request.kind_case()) {
        case Request::kStartGame: return parts_.starts.start_game(session, request.start_game());
        case Request::kEnterQueue: return parts_.queues.enter(session, request.enter_queue());
        case Request::kCreateRoom: return parts_.rooms.create(session, request.create_room());
        case Request::kJoinRoom: return parts_.rooms.join(session, request.join_room());
        case Request::kStartRoom: return parts_.rooms.start(session);
        case Request::kStopWaiting: return parts_.matchmaker.stop_waiting(session);
        case Request::kRematch: return parts_.starts.rematch(session, request.rematch());
        case Request::kFollow: return parts_.seating.join(session, {request.follow().game_id(), Role::follower});
        case Request::kDraw: {
            const auto error = parts_.referee.draw(session, request.draw().wanted());
            if (!error) return;
            *answer.mutable_refused() = *error;
            break;
        }
        case Request::KIND_NOT_SET:
            *answer.mutable_unsupported() = make_error(v1::ERROR_CODE_UNSUPPORTED, "the request is of no known kind");
    }
    sessions_.send(session, answer, session.game != nullptr ? session.game->written : Mark{});
}

void Dispatcher::pong(Session& session) {
    v1::ServerMessage message;
    message.mutable_pong();
    sessions_.send(session, message);
}

void Dispatcher::malformed(Session& session, std::string_view cause) {
    sessions_.close(session, v1::CLOSE_CODE_PROTOCOL_ERROR, v1::ERROR_CODE_MALFORMED, cause);
}

void Dispatcher::out_of_order(Session& session, std::string_view cause) {
    sessions_.close(session, v1::CLOSE_CODE_PROTOCOL_ERROR, v1::ERROR_CODE_OUT_OF_ORDER, cause);
}

}  // namespace match3::server
