#include <algorithm>

#include "server/node/house_bot.hpp"
#include "server/node/referee.hpp"
#include "server/node/upkeep.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;
using std::chrono::floor;

// The most that a crash gives back to a clock.
constexpr Time between_heartbeats = 500ms;
constexpr Time max_wait_after_outage = 10s;
constexpr int max_abandoned_at_once = 64;
// Keeps a record small however often a player reconnects.
constexpr int max_notes_per_game = 1'000;

GameTime credit_of(const LiveGame& live, Seat seat) {
    const Lag* lag = live.seats[seat].lag.get();
    return lag != nullptr ? std::min(floor<GameTime>(lag->round_trip()), live.opening.terms.lag_credit) : GameTime{};
}

/// What a game does by itself.
struct Due {
    enum class Kind : std::uint8_t { held_move, bot_move, deadline };

    GameTime at = GameTime::max();
    Kind kind = Kind::deadline;
    Seat seat = 0;
};

/// The game must have a deadline.
Due next_due(const LiveGame& live) {
    const Game& game = *live.game;
    Due next;
    for (Seat seat = 0; seat < game.seats(); ++seat) {
        const auto deadline = game.deadline(seat);
        if (!deadline || (game.turn() && game.turn()->seat != seat)) continue;
        // A move that was made in time may still be on its way.
        Due due{*deadline + credit_of(live, seat), Due::Kind::deadline, seat};
        const auto before_it = [&](GameTime at, Due::Kind kind) {
            at = std::max(at, game.time(seat));
            if (at < *deadline) due = {at, kind, seat};
        };
        if (live.seats[seat].held) before_it(game.standing(seat).settled, Due::Kind::held_move);
        if (live.is_bot(seat)) {
            before_it(bot_moves_at(game, seat, live.opening.terms.turns, live.number), Due::Kind::bot_move);
        }
        if (due.at < next.at) next = due;
    }
    return next;
}

}  // namespace

Time Referee::deadline() const {
    return alarms_.empty() ? never : std::min(alarms_.begin()->first.first, next_heartbeat_);
}

void Referee::tick() {
    const Time now = world_.now();
    if (!alarms_.empty() && next_heartbeat_ <= now) heartbeat();
    while (!alarms_.empty() && alarms_.begin()->first.first <= now) catch_up(*alarms_.begin()->second);
}

void Referee::heartbeat() {
    next_heartbeat_ = world_.now() + between_heartbeats;
    journal_.add({[epoch = journal_.epoch(), now = floor<GameTime>(world_.now())](Store& store) {
        store.heartbeat(epoch, now.count());
    }});
}

void Referee::claim_deadlines() {
    journal_.ask([](Store& store) { return store.released_with_deadlines(); },
                 [this](const std::vector<GameId>& ids) {
                     for (const GameId& id : ids) games_.load(id);
                 });
}

void Referee::hand_over(const GameId& id, Handover how) {
    LiveGame* live = games_.find(id);
    if (live == nullptr) return;
    catch_up(*live);
    games_.hand_over(*live, how);
}

void Referee::end_abandoned() {
    const auto end = [this](const Games::Loaded& loaded) {
        if (!loaded) return;
        LiveGame& live = **loaded;
        if (live.anyone_there()) return;
        if (!live.game) return games_.discard(live, VoidReason::never_started);
        play(live, {0, time_in(live), Action::abandon});
    };
    journal_.ask([before = world_.utc_ms() - max_untouched.count()](
                     Store& store) { return store.released_before(before, max_abandoned_at_once); },
                 [this, end](const std::vector<GameId>& ids) {
                     for (const GameId& id : ids) games_.load(id, {end});
                     if (ids.size() == max_abandoned_at_once) end_abandoned();
                 });
}

Input Referee::credited(const LiveGame& live, Seat seat, const Input::What& move) const {
    const Input latest = dated(live, seat, move);
    if (!live.seats[seat].lag) return latest;
    const GameTime now = time_in(live);
    const GameTime earliest =
        std::max({now - credit_of(live, seat), live.game->standing(seat).settled, live.game->time(seat)});
    const GameTime time = std::min(earliest, latest.time);
    return {seat, time, move, now - time};
}

Input Referee::dated(const LiveGame& live, Seat seat, const Input::What& what) const {
    const GameTime now = time_in(live);
    const auto deadline = live.game->deadline(seat);
    if (!deadline || now < *deadline) return {seat, now, what};
    const GameTime time = *deadline - 1ms;
    return {seat, time, what, std::min(now - time, live.opening.terms.lag_credit)};
}

void Referee::probe(LiveSeat& seat) {
    if (!seat.lag->wants_probe(world_.now())) return;
    v1::ServerMessage message;
    message.mutable_probe()->set_id(world_.random_number<std::uint32_t>());
    seat.lag->probed(message.probe().id(), world_.now());
    // A wait for a commit would count as the link's.
    sessions_.deliver(*seat.session, message.SerializeAsString());
}

void Referee::probe_answered(Session& session, std::uint32_t id) {
    if (session.game == nullptr || session.role != Role::player) return;
    LiveGame& live = *session.game;
    catch_up(live);
    if (Lag* lag = live.seats[session.seat].lag.get()) lag->answered(id, world_.now());
    set_alarm(live);
}

void Referee::run_clock(LiveGame& live, GameTime from) {
    live.origin = floor<GameTime>(world_.now()) - from;
    live.resume_at = never;
    if (!live.has_deadline()) return;
    announcer_.changed(live);
    store_deadline(live);
    set_alarm(live);
}

void Referee::store_deadline(const LiveGame& live) {
    if (!live.has_deadline()) return journal_.add({[number = live.number](Store& store) { store.stop_clock(number); }});
    if (!live.origin) return;  // until the clock goes on after an outage
    journal_.add({[number = live.number, origin = floor<GameTime>(*live.origin)](Store& store) {
        store.start_clock(number, origin.count());
    }});
}

void Referee::restore_clock(LiveGame& live) {
    if (live.ended()) return;
    if (!live.has_deadline()) {
        // Nothing hangs on this time, so the calendar is good enough.
        const GameTime since_start(world_.utc_ms() - live.nonces.back().utc_ms);
        return run_clock(live, std::max(since_start, live.game->time()));
    }
    live.origin ? run_clock(live, time_in(live)) : note_outage(live);
}

void Referee::note_outage(LiveGame& live) {
    live.stopped_at = time_in(live);
    if (std::exchange(live.origin, std::nullopt)) {
        journal_.add({[number = live.number, at = live.stopped_at](Store& store) { store.hold_clock(number, at); }});
    }
    live.resume_at = world_.now() + max_wait_after_outage;
    catch_up(live);
    note(live, 0, Action::outage);
    for (Seat seat = 0; seat < live.game->seats(); ++seat) {
        if (live.is_present(seat)) note(live, seat, Action::returned);
    }
    set_alarm(live);
}

void Referee::catch_up(LiveGame& live) {
    if (live.contest && live.contest->ready_by <= world_.now()) return fail_ready_check(live);
    if (!live.has_deadline()) return;
    if (live.resume_at <= world_.now()) run_clock(live, live.stopped_at);
    const GameTime now = time_in(live);
    while (live.has_deadline()) {
        const auto [at, kind, seat] = next_due(live);
        if (at > now) break;
        if (kind == Due::Kind::held_move) {
            play_move(live, {seat, at, *std::exchange(live.seats[seat].held, {})});
        } else if (kind == Due::Kind::bot_move) {
            const Swap swap = bot_swap(live.game->sight(seat), world_.random_number<std::uint64_t>());
            MATCH3_CHECK(!play(live, {seat, at, swap}));
        } else {
            const GameTime deadline = live.game->deadline(seat).value();
            MATCH3_CHECK(!play(live, {seat, deadline, Action::time_passed, at - deadline}));
        }
    }
    set_alarm(live);
}

void Referee::note(LiveGame& live, Seat seat, Action action, Departure departure) {
    if (!live.has_deadline()) return;
    // Past the limit no grace period starts, but one that runs must still stop.
    const bool needed = live.contest && (action == Action::outage || live.game->presence(seat).grace_ends);
    if (live.notes >= max_notes_per_game && !needed) return;
    if (!play(live, dated(live, seat, action), {world_.utc_ms(), departure})) ++live.notes;
}

void Referee::set_alarm(LiveGame& live) {
    if (!live.has_deadline()) return move_alarm(live, live.contest ? live.contest->ready_by : never);
    move_alarm(live, live.origin ? *live.origin + next_due(live).at : live.resume_at);
}

void Referee::move_alarm(LiveGame& live, Time alarm) {
    if (alarm == live.alarm) return;
    alarms_.erase({live.alarm, live.number});
    live.alarm = alarm;
    if (alarm != never) alarms_.emplace(std::pair(alarm, live.number), &live);
}

}  // namespace match3::server
