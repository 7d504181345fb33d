#include "server/node/announcer.hpp"

#include "server/node/messages.hpp"
#include "server/node/people.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// Bounds what a game sends its audience, however fast its seats move or its watchers come and go.
constexpr Time between_standings = 100ms;

void write_rival(const LiveGame& live, Seat seat, Time now, v1::Rival& out) {
    const SeatListing& listed = live.contest->listing.seats[seat];
    write_person(listed, *out.mutable_person());
    out.set_rating_change(listed.rating_change);
    out.set_ready(live.is_ready(seat));
    out.set_withdrew(live.contest->withdrew == seat);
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
    const Contest& contest = *live.contest;
    out.set_game_id(to_hex(live.opening.game));
    out.set_mode(static_cast<v1::Mode>(live.opening.mode));
    out.set_rated(contest.listing.rated && !contest.is_void);
    out.set_void_(contest.is_void);
    out.set_watchers(live.count_watchers());
    if (contest.ready_by != never) out.set_ready_left_ms(ms_until(contest.ready_by, now));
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

void Announcer::schedule(LiveGame& live) {
    Contest& contest = *live.contest;
    if (contest.announce_at != never) return;
    contest.announce_at = std::max(world_.now(), contest.announced_at + between_standings);
    due_.emplace(std::pair(contest.announce_at, live.number), &live);
}

void Announcer::forget(LiveGame& live) {
    if (live.contest) due_.erase({std::exchange(live.contest->announce_at, never), live.number});
}

void Announcer::tick() {
    while (deadline() <= world_.now()) {
        LiveGame& live = *due_.begin()->second;
        Contest& contest = *live.contest;
        forget(live);
        if (contest.awaits_ratings) continue;
        if (journal_.is_durable(contest.announced_with)) {
            announce(live);
        } else {
            // The database is slow, and messages that wait for it must not pile up.
            contest.announced_at = world_.now();
            schedule(live);
        }
    }
}

void Announcer::announce(LiveGame& live) {
    forget(live);
    Contest& contest = *live.contest;
    contest.announced_at = world_.now();
    contest.announced_with = live.last_commit;
    v1::ServerMessage message;
    write_standings(live, world_.now(), *message.mutable_lobby()->mutable_standings());
    const std::string bytes = message.SerializeAsString();
    live.for_each_session([&](Session& session) { sessions_.send(session, bytes, live.last_commit); });
}

}  // namespace match3::server
