// Twice a second, a node among others renews its lease and reads what the database has for it.

#include <algorithm>

#include "server/node/node_parts.hpp"
#include "server/node/showcase.hpp"

namespace match3::server {
namespace {

// More unowned games than this, as after a node's death, are shared out.
constexpr std::size_t max_claimed_alone = 64;

Expulsion::Cause cause_of(NoticeKind kind) {
    if (kind == NoticeKind::banned) return Expulsion::Cause::banned;
    if (kind == NoticeKind::signed_out) return Expulsion::Cause::signed_out;
    return kind == NoticeKind::moved ? Expulsion::Cause::moved : Expulsion::Cause::deleted;
}

}  // namespace

void Node::Parts::pulse() {
    next_pulse = never;
    v1::PeerPulse own;
    own.set_connections(static_cast<std::uint32_t>(sessions.size() - sessions.count_stand_ins()));
    own.set_live_games(static_cast<std::uint32_t>(games.count_unfinished()));
    *own.mutable_showcase() = make_showcase(referee.watchable()).list.games();
    const auto read = [epoch = journal.epoch(), draining = drain.begun(), lease_ms = limits.lease_ms(),
                       utc_ms = world.utc_ms(), after = last_notice](Store& store) {
        store.check_release();
        Roster roster(store);
        Reading reading{store.database().shared_time_ms(utc_ms)};
        roster.renew(epoch, draining, reading.shared_ms + lease_ms);
        reading.members = roster.members();
        if (after) reading.notices = roster.notices_after(*after);
        reading.last_notice = !reading.notices.empty() ? reading.notices.back().number
                              : after                  ? *after
                                                       : roster.last_notice();
        if (!draining) reading.unowned = store.released_with_deadlines();
        return reading;
    };
    journal.ask(read, [this, own, asked_at = world.now()](Reading reading) {
        if (stopping) return;
        next_pulse = asked_at + between_pulses;
        peers.clock.saw(reading.shared_ms, asked_at, world.now());
        last_notice = reading.last_notice;
        for (const Notice& notice : reading.notices) heed(notice);
        peers.update(std::move(reading.members));
        peers.pulse(own, drain.begun());
        if (peers.follows()) matchmaker.step_down();
        claim_share(std::move(reading.unowned));
    });
}

void Node::Parts::claim_share(std::vector<GameId> unowned) {
    // Until the next pulse, a game is left for the node that its players reach.
    std::sort(unowned.begin(), unowned.end());
    std::vector<GameId> overdue;
    std::set_intersection(unowned.begin(), unowned.end(), last_unowned.begin(), last_unowned.end(),
                          std::back_inserter(overdue));
    last_unowned = std::move(unowned);
    const std::vector<Epoch>& workers = peers.workers();
    if (drain.begun() || workers.empty()) return;
    for (const GameId& id : overdue) {
        if (overdue.size() <= max_claimed_alone || workers[id[0] % workers.size()] == journal.epoch()) games.load(id);
    }
}

void Node::Parts::heed(const Notice& notice) {
    const bool own = notice.subject == membership->identity.node;
    switch (notice.kind) {
        case NoticeKind::drain: return own ? drain.begin() : void();
        case NoticeKind::undrain: return own && !leaving ? drain.cancel() : void();
        case NoticeKind::levels_reloaded: return !own && reload_levels ? reload_levels() : void();
        case NoticeKind::renamed: return renamed(notice.subject);
        case NoticeKind::invited: return lobby.invite(notice.subject);
        case NoticeKind::signed_out:
        case NoticeKind::deleted: return expel(notice.subject, {cause_of(notice.kind), notice.token});
        case NoticeKind::banned:
        case NoticeKind::moved: return expel_if_still_due(notice);
    }
}

void Node::Parts::expel_if_still_due(const Notice& notice) {
    // The ban may have been lifted, or the session may be that of the device to which the account has moved.
    Expulsion expulsion{cause_of(notice.kind)};
    if (notice.kind == NoticeKind::moved) {
        const Session* session = sessions.find(notice.subject);
        if (session == nullptr || session->is_stand_in()) return;
        expulsion.token = session->token;
    }
    journal.ask(
        [player = notice.subject, token = expulsion.token, utc_ms = world.utc_ms()](Store& store) {
            return token ? !store.find_token(*token, utc_ms) : store.find_player(player).value_or(Account{}).banned;
        },
        [this, player = notice.subject, expulsion](bool due) {
            if (due) expel(player, expulsion);
        });
}

}  // namespace match3::server
