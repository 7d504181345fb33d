#include "server/cluster/remote_sessions.hpp"

namespace match3::server {

void RemoteSessions::signed_in(ConnectionId link, const v1::PeerSignIn& sign_in) {
    const auto player = from_bytes<PlayerId>(sign_in.player());
    Session* here = player ? sessions_.find(*player) : nullptr;
    if (here == nullptr) return;
    const Time since(sign_in.since_us());
    if (here->since < since) return sessions_.close(*here, v1::CLOSE_CODE_REPLACED);
    if (here->since > since && !here->is_remote()) peers_.announce(*here, link);
}

Session* RemoteSessions::find_or_open(ConnectionId link, const v1::PeerForward& forward) {
    if (Session* session = sessions_.find_remote_session(link, forward.connection())) return session;
    const auto player = from_bytes<PlayerId>(forward.sign_in().player());
    if (!player) return nullptr;
    Session& session = sessions_.open_remote_session(link, forward.connection());
    session.since = Time(forward.sign_in().since_us());
    session.capabilities = forward.sign_in().capabilities();
    return sessions_.sign_in(session, *player) ? &session : nullptr;
}

void RemoteSessions::gone(ConnectionId link, const v1::PeerGone& gone) {
    Session* session = sessions_.find_remote_session(link, gone.connection());
    if (session == nullptr) return;
    const bool known = gone.departure() <= static_cast<std::uint32_t>(Departure::sent_away);
    sessions_.forget(*session, known ? static_cast<Departure>(gone.departure()) : Departure::link_ended);
}

void RemoteSessions::yield(ConnectionId link, const v1::PeerYield& yield) {
    const GameId id = from_bytes<GameId>(yield.game()).value_or(GameId{});
    // Whoever is still at it has the newer connection.
    if (const LiveGame* live = games_.find(id); live != nullptr && live->anyone_there()) return;
    referee_.hand_over(id, Handover::clock_runs_on);
    v1::PeerMessage answer;
    *answer.mutable_yielded() = yield;
    commits_.add({.done = [this, link, answer] { peers_.send(link, answer); }}, Lane::games);
}

void RemoteSessions::lost(ConnectionId link) {
    sessions_.close_if(v1::CLOSE_CODE_TRY_AGAIN, [link](const Session& session) { return session.gateway == link; });
}

}  // namespace match3::server
