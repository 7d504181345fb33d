#include "server/play/standings_broadcaster.hpp"
#include "server/messages/values.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// Bounds what a game sends its audience, however fast its seats move or its watchers come and go.
constexpr Time between_standings = 100ms;

void write_rival(const LiveGame& live, Seat seat, Time now, v1::Rival& out) {
    const SeatListing& listed = live.multiplayer->listing.seats[seat];
    write_person(listed, *out.mutable_person());
    out.set_rating_change(listed.rating_change);
    out.set_ready(live.is_ready(seat));
    out.set_withdrew(live.multiplayer->withdrew == seat);
    out.set_connected(live.is_present(seat));
    if (!live.game) return;
    // Only now, or players could pick their opponents by it.
    if (listed.rating) write_rating(*listed.rating, *out.mutable_rating());
    const Presence presence = live.game->presence(seat);
    if (presence.grace_ends) out.set_grace_left_ms(ms_until(*presence.grace_ends, live.time_at(now)));
    out.set_score(live.game->standing(seat).score);
    out.set_moves(live.game->standing(seat).moves);
    out.set_finished(live.game->finished(seat));
    out.set_forfeited(presence.forfeited);
    out.set_offers_draw(presence.offers_draw);
    out.set_wants_rematch(live.ended() && live.wants_rematch(seat));
}

void write_standings(const LiveGame& live, Time now, v1::Standings& out) {
    const MultiplayerState& multiplayer = *live.multiplayer;
    out.set_game_id(to_hex(live.opening.game));
    out.set_mode(static_cast<v1::Mode>(live.opening.mode));
    out.set_rated(multiplayer.listing.rated && !multiplayer.is_void);
    out.set_void_(multiplayer.is_void);
    out.set_watchers(live.count_watchers());
    if (multiplayer.ready_by != never) out.set_ready_left_ms(ms_until(multiplayer.ready_by, now));
    GameTime left{};
    for (Seat seat = 0; seat < std::ssize(live.seats); ++seat) {
        write_rival(live, seat, now, *out.add_seats());
        if (live.game && !live.game->finished(seat)) {
            left = std::max(left, live.game->time_left(live.time_at(now), seat));
        }
    }
    out.set_time_left_ms(static_cast<std::uint32_t>(left.count()));
    if (live.ended()) write_ending(*live.game->ending(), *out.mutable_ending());
}

}  // namespace

void StandingsBroadcaster::schedule(LiveGame& live) {
    MultiplayerState& multiplayer = *live.multiplayer;
    if (multiplayer.broadcast_due != never) return;
    multiplayer.broadcast_due = std::max(world_.now(), multiplayer.broadcast_at + between_standings);
    due_.emplace(std::pair(multiplayer.broadcast_due, live.number), &live);
}

void StandingsBroadcaster::forget(LiveGame& live) {
    if (live.multiplayer) due_.erase({std::exchange(live.multiplayer->broadcast_due, never), live.number});
}

void StandingsBroadcaster::tick() {
    while (deadline() <= world_.now()) {
        LiveGame& live = *due_.begin()->second;
        MultiplayerState& multiplayer = *live.multiplayer;
        forget(live);
        if (multiplayer.awaits_ratings) continue;
        if (commits_.is_durable(multiplayer.broadcast_with)) {
            broadcast(live);
        } else {
            // The database is slow, and messages that wait for it must not pile up.
            multiplayer.broadcast_at = world_.now();
            schedule(live);
        }
    }
}

void StandingsBroadcaster::broadcast(LiveGame& live) {
    forget(live);
    MultiplayerState& multiplayer = *live.multiplayer;
    multiplayer.broadcast_at = world_.now();
    multiplayer.broadcast_with = live.written;
    v1::ServerMessage message;
    write_standings(live, world_.now(), *message.mutable_lobby()->mutable_standings());
    const std::string bytes = message.SerializeAsString();
    live.for_each_session([&](Session& session) { sessions_.send(session, bytes, live.written); });
}

}  // namespace match3::server
