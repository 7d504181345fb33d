#include "server/node/sessions.hpp"

#include <vector>

#include "server/log/log.hpp"
#include "server/node/messages.hpp"
#include "server/node/names.hpp"

namespace match3::server {
namespace {

Departure departure_for(v1::CloseCode code) {
    if (code == v1::CLOSE_CODE_IDLE) return Departure::silent;
    // Opponents get the replay too, so it does not tell a ban from a limit.
    return code == v1::CLOSE_CODE_REPLACED ? Departure::replaced : Departure::sent_away;
}

}  // namespace

Session& Sessions::open(ConnectionId connection, Encoding encoding) {
    return sessions_[connection] = {.connection = connection, .encoding = encoding, .heard = world_.now()};
}

Session* Sessions::find(ConnectionId connection) {
    const auto found = sessions_.find(connection);
    return found != sessions_.end() ? &found->second : nullptr;
}

Session* Sessions::find(const PlayerId& player) {
    const auto found = by_player_.find(player);
    return found != by_player_.end() ? found->second : nullptr;
}

void Sessions::sign_in(Session& session, const PlayerId& player) {
    session.stage = Session::Stage::signed_in;
    session.player = player;
    MATCH3_CHECK(by_player_.emplace(player, &session).second);
}

void Sessions::send(Session& session, std::string_view message, CommitNumber commit) {
    if (journal_.is_durable(std::max(commit, session.held_for))) return deliver(session, message);
    journal_.hold(session.connection, message);
    session.held_for = journal_.open_number();
    ++session.waiting;
}

void Sessions::send(Session& session, const v1::ServerMessage& message, CommitNumber commit) {
    send(session, message.SerializeAsString(), commit);
}

void Sessions::release(const Commit& commit) {
    std::string_view bytes = commit.message_bytes;
    for (const auto& [connection, size] : commit.messages) {
        if (Session* session = find(connection)) {
            --session->waiting;
            deliver(*session, bytes.substr(0, size));
        }
        bytes.remove_prefix(size);
    }
}

void Sessions::deliver(const Session& session, std::string_view message) {
    if (session.encoding == Encoding::binary) return world_.send(session.connection, message);
    v1::ServerMessage parsed;
    MATCH3_CHECK(parsed.ParseFromArray(message.data(), static_cast<int>(message.size())));
    world_.send(session.connection, to_json(parsed));
}

void Sessions::forget(Session& session, Departure why) {
    session.departure = why;
    leaving_(session);
    if (session.stage == Session::Stage::signed_in) by_player_.erase(session.player);
    sessions_.erase(ConnectionId{session.connection});
}

void Sessions::close(Session& session, v1::CloseCode code) {
    const ConnectionId connection = session.connection;
    if (session.stage == Session::Stage::signed_in) {
        log::debug("connection closed", {{"player", to_hex(session.player)}, {"cause", name_of(code)}});
    }
    forget(session, departure_for(code));
    world_.close(connection, static_cast<std::uint16_t>(code));
}

void Sessions::close(Session& session, v1::CloseCode code, v1::ErrorCode cause, std::string_view message) {
    v1::ServerMessage error;
    *error.mutable_error() = make_error(cause, message);
    deliver(session, error.SerializeAsString());
    close(session, code);
}

void Sessions::close_all(v1::CloseCode code) {
    while (!sessions_.empty()) close(sessions_.begin()->second, code);
}

std::size_t Sessions::close_silent(const Limits& limits) {
    const Time now = world_.now();
    std::vector<Session*> silent;
    for (auto& [connection, session] : sessions_) {
        const int seconds = session.stage == Session::Stage::connected ? limits.handshake_seconds : limits.idle_seconds;
        if (now - session.heard > std::chrono::seconds(seconds)) silent.push_back(&session);
    }
    for (Session* session : silent) close(*session, v1::CLOSE_CODE_IDLE);
    return silent.size();
}

}  // namespace match3::server
