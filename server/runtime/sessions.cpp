#include "server/runtime/sessions.hpp"

#include <vector>

#include "match3/v1/peers.pb.h"
#include "server/log/log.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/json.hpp"
#include "server/messages/names.hpp"

namespace match3::server {
namespace {

Departure departure_for(v1::CloseCode code) {
    if (code == v1::CLOSE_CODE_IDLE) return Departure::silent;
    if (code == v1::CLOSE_CODE_TRY_AGAIN) return Departure::none;
    // Opponents get the replay too, so it does not tell a ban from a limit.
    return code == v1::CLOSE_CODE_REPLACED ? Departure::replaced : Departure::sent_away;
}

bool is_newer(const Session& one, const Session& other) {
    return one.is_remote() || other.is_remote() ? one.since > other.since : one.connection > other.connection;
}

}  // namespace

Session& Sessions::open(ConnectionId connection, Encoding encoding) {
    const Time now = world_.now();
    return *(sessions_[connection] = std::make_unique<Session>(
                 Session{.connection = connection, .since = now, .encoding = encoding, .heard = now}));
}

Session& Sessions::open_remote_session(ConnectionId gateway, ConnectionId origin) {
    Session& session = open(++last_remote_session_, Encoding::binary);
    session.gateway = gateway;
    session.origin = origin;
    MATCH3_CHECK(remote_sessions_.emplace(std::pair(gateway, origin), &session).second);
    return session;
}

Session* Sessions::find_remote_session(ConnectionId gateway, ConnectionId origin) {
    const auto found = remote_sessions_.find({gateway, origin});
    return found != remote_sessions_.end() ? found->second : nullptr;
}

Session* Sessions::find(ConnectionId connection) {
    const auto found = sessions_.find(connection);
    return found != sessions_.end() ? found->second.get() : nullptr;
}

Session* Sessions::find(const PlayerId& player) {
    const auto found = by_player_.find(player);
    return found != by_player_.end() ? found->second : nullptr;
}

bool Sessions::sign_in(Session& session, const PlayerId& player) {
    if (Session* other = find(player)) {
        // A hello that was slow on an old link must not unseat the link that replaced it.
        const bool replaces = is_newer(session, *other);
        close(replaces ? *other : session, v1::CLOSE_CODE_REPLACED);
        if (!replaces) return false;
    }
    session.stage = Session::Stage::signed_in;
    session.player = player;
    MATCH3_CHECK(by_player_.emplace(player, &session).second);
    return true;
}

void Sessions::send(Session& session, std::string_view message, Mark mark) {
    if (!session.is_held && commits_.is_durable(Lane::games, mark.job))
        return send_after_log(session, message, mark.log);
    hold(session, {mark.job, [this, kept = std::string(message), commit = mark.log](Session& same) {
                       send_after_log(same, kept, commit);
                   }});
}

void Sessions::send(Session& session, const v1::ServerMessage& message, Mark mark) {
    send(session, message.SerializeAsString(), mark);
}

void Sessions::send(Session& session, const v1::LobbyEvent& event, Mark mark) {
    v1::ServerMessage message;
    *message.mutable_lobby() = event;
    send(session, message, mark);
}

void Sessions::send_after_log(Session& session, std::string_view message, CommitNumber commit) {
    if (std::max(commit, session.waits_for) <= commits_.last_durable()) return deliver(session, message);
    commits_.send_after(session.connection, message);
    session.waits_for = commits_.open_number();
    ++session.waiting;
}

void Sessions::add_request(Session& session, Job job) {
    ++session.waiting;
    job.subject = "session " + std::to_string(session.connection);
    if (session.is_held) return hold(session, {0, [this, job = std::move(job)](Session&) { commits_.add(job); }});
    commits_.add(std::move(job));
}

void Sessions::hold(Session& session, Held held) {
    session.is_held = true;
    ++session.waiting;
    held_[session.connection].push_back(std::move(held));
}

void Sessions::release_held() {
    for (auto next = held_.begin(); next != held_.end();) {
        Session& session = *find(next->first);
        std::deque<Held>& queue = next->second;
        for (; !queue.empty() && commits_.is_durable(Lane::games, queue.front().job); queue.pop_front()) {
            --session.waiting;
            queue.front().act(session);
        }
        session.is_held = !queue.empty();
        next = session.is_held ? std::next(next) : held_.erase(next);
    }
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
    if (!commit.jobs.empty()) release_held();
}

void Sessions::deliver(const Session& session, std::string_view message) {
    if (session.is_remote()) {
        v1::PeerMessage wrapped;
        wrapped.mutable_delivery()->set_connection(session.origin);
        wrapped.mutable_delivery()->set_message(message.data(), message.size());
        return world_.send(session.gateway, wrapped.SerializeAsString());
    }
    if (session.encoding == Encoding::binary) return world_.send(session.connection, message);
    v1::ServerMessage parsed;
    MATCH3_CHECK(parsed.ParseFromArray(message.data(), static_cast<int>(message.size())));
    world_.send(session.connection, to_json(parsed));
}

void Sessions::forget(Session& session, Departure why) {
    session.departure = why;
    on_leaving(session);
    if (session.stage == Session::Stage::signed_in) by_player_.erase(session.player);
    if (session.is_remote()) remote_sessions_.erase({session.gateway, session.origin});
    if (session.is_held) held_.erase(session.connection);
    sessions_.erase(ConnectionId{session.connection});
}

void Sessions::close(Session& session, v1::CloseCode code) {
    if (session.is_remote()) {
        v1::PeerMessage closed;
        closed.mutable_close()->set_connection(session.origin);
        closed.mutable_close()->set_code(code);
        world_.send(session.gateway, closed.SerializeAsString());
        return forget(session, departure_for(code));
    }
    const ConnectionId connection = session.connection;
    if (session.stage == Session::Stage::signed_in) {
        log::debug("connection closed", {{"player", to_hex(session.player)}, {"cause", name_of(code)}});
    }
    forget(session, departure_for(code));
    world_.close(connection, static_cast<std::uint16_t>(code));
}

void Sessions::close(Session& session, v1::CloseCode code, const v1::Error& cause) {
    v1::ServerMessage error;
    *error.mutable_error() = cause;
    deliver(session, error.SerializeAsString());
    close(session, code);
}

void Sessions::close(Session& session, v1::CloseCode code, v1::ErrorCode cause, std::string_view message) {
    close(session, code, make_error(cause, message));
}

std::size_t Sessions::close_if(v1::CloseCode code, const std::function<bool(Session&)>& chosen) {
    std::vector<ConnectionId> found;
    for (auto& [connection, session] : sessions_) {
        if (chosen(*session)) found.push_back(connection);
    }
    for (const ConnectionId connection : found) {
        if (Session* session = find(connection)) close(*session, code);
    }
    return found.size();
}

std::size_t Sessions::close_silent(const Limits& limits) {
    return close_if(v1::CLOSE_CODE_IDLE, [&limits, now = world_.now()](const Session& session) {
        const int seconds = session.stage == Session::Stage::connected ? limits.handshake_seconds : limits.idle_seconds;
        return now - session.heard > std::chrono::seconds(seconds) && !session.is_remote();
    });
}

}  // namespace match3::server
