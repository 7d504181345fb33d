#include "server/cluster/lease_renewal.hpp"

#include <algorithm>
#include "server/db/migrations.hpp"
#include "server/db/together.hpp"
#include "server/play/live_game_list.hpp"
#include "server/store/epochs.hpp"

namespace match3::server {
namespace {

// More unowned games than this, as after a node's death, are shared out.
constexpr std::size_t max_claimed_alone = 64;

}  // namespace

struct LeaseRenewal::Reading {
    std::int64_t shared_ms = 0;
    std::vector<Member> members;
    notices::News news;
    /// Games with a deadline.
    std::vector<GameId> unowned;
};

void LeaseRenewal::renew() {
    const auto extend = [epoch = commits_.epoch(), draining = drain_.begun(),
                         until_ms = runtime_.clock.ms_at(world_.now()) + limits_.lease_ms()](Database& db) {
        epochs::renew(db, epoch, draining, until_ms);
    };
    commits_.add({extend}, Lane::moves);
}

void LeaseRenewal::look_around() {
    next_ = never;
    v1::PeerPulse own;
    own.set_connections(static_cast<std::uint32_t>(sessions_.size() - sessions_.count_remote_sessions()));
    own.set_live_games(static_cast<std::uint32_t>(games_.count_unfinished()));
    *own.mutable_showcase() = list_watchable(games_.all()).list.games();
    const auto read = [draining = drain_.begun(), utc_ms = world_.utc_ms(), after = bookmark_](Database& db) {
        Reading reading;
        const auto read_notices = [&] { reading.news = notices::read(db, after); };
        const auto read_unowned = [&] {
            if (!draining) reading.unowned = games::released_with_deadlines(db);
        };
        together(db, {[&] { reading.shared_ms = db.shared_time_ms(utc_ms); }, [&] { check_release(db); },
                      [&] { reading.members = epochs::members(db); }, read_notices, read_unowned});
        return reading;
    };
    const auto heed = [this, own, asked_at = world_.now()](Reading reading) {
        if (runtime_.stopping) return;
        next_ = asked_at + between_renewals;
        runtime_.clock.saw(reading.shared_ms, asked_at, world_.now());
        knows_the_time_ = true;
        bookmark_ = std::move(reading.news.bookmark);
        for (const Notice& notice : reading.news.notices) on_notice(notice);
        peers_.update(std::move(reading.members));
        peers_.report(own, drain_.begun());
        if (peers_.follows()) step_down();
        claim_share(std::move(reading.unowned));
    };
    // The other lanes may be seconds behind.
    commits_.ask(read, heed, {}, Lane::games);
}

void LeaseRenewal::claim_share(std::vector<GameId> unowned) {
    // Until the next look, a game is left for the node that its players reach.
    std::sort(unowned.begin(), unowned.end());
    std::vector<GameId> overdue;
    std::set_intersection(unowned.begin(), unowned.end(), last_unowned_.begin(), last_unowned_.end(),
                          std::back_inserter(overdue));
    last_unowned_ = std::move(unowned);
    const std::vector<Epoch>& workers = peers_.workers();
    if (drain_.begun() || workers.empty()) return;
    for (const GameId& id : overdue) {
        if (overdue.size() <= max_claimed_alone || workers[id[0] % workers.size()] == commits_.epoch()) games_.load(id);
    }
}

void LeaseRenewal::step_down() {
    const ConnectionId leader = peers_.link_to(peers_.workers()[0]);
    rooms_.hand_over([&](const v1::PeerRoom& room) {
        v1::PeerMessage message;
        *message.mutable_room() = room;
        peers_.send(leader, message);
    });
    queues_.send_everyone_away();
}

}  // namespace match3::server
