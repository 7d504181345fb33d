#include <algorithm>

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
                     for (const GameId& id : ids) games_.load(id, [](const Games::Loaded&) {});
                 });
}

void Referee::end_abandoned() {
    const auto end = [this](const Games::Loaded& loaded) {
        if (!loaded) return;
        LiveGame& live = **loaded;
        if (live.anyone_seated()) return;
        if (!live.game) return games_.discard(live);
        play(live, {0, time_in(live), Action::abandon});
    };
    journal_.ask([before = world_.utc_ms() - max_untouched.count()](
                     Store& store) { return store.released_before(before, max_abandoned_at_once); },
                 [this, end](const std::vector<GameId>& ids) {
                     for (const GameId& id : ids) games_.load(id, end);
                     if (ids.size() == max_abandoned_at_once) end_abandoned();
                 });
}

GameTime Referee::time_in(const LiveGame& live) const {
    return std::max(live.game->time(), live.origin ? floor<GameTime>(world_.now() - *live.origin) : live.stopped_at);
}

void Referee::run_clock(LiveGame& live, GameTime from) {
    live.origin = floor<GameTime>(world_.now()) - from;
    live.resume_at = never;
    if (!live.has_deadline()) return;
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
    live.stopped_at = time_in(live);
    live.resume_at = world_.now() + max_wait_after_outage;
    catch_up(live);
    note(live, 0, Action::outage);
}

void Referee::catch_up(LiveGame& live) {
    if (!live.has_deadline()) return;
    if (live.resume_at <= world_.now()) run_clock(live, live.stopped_at);
    const GameTime now = time_in(live);
    for (Seat seat = 0; seat < live.game->seats(); ++seat) {
        const GameTime settled = std::max(live.game->standing(seat).settled, live.game->time());
        std::optional<Input::What>& held = live.seats[seat].held;
        if (held && settled <= now && settled < live.game->deadline()) {
            play_move(live, {seat, settled, *std::exchange(held, {})});
        }
    }
    // A held move may have put it off.
    const auto deadline = live.game->deadline();
    if (deadline && now >= *deadline) play(live, {0, *deadline, Action::time_passed});
    set_alarm(live);
}

void Referee::note(LiveGame& live, Seat seat, Action action) {
    if (!live.has_deadline() || live.notes >= max_notes_per_game) return;
    ++live.notes;
    play(live, {seat, time_in(live), action});
}

void Referee::set_alarm(LiveGame& live) {
    if (!live.has_deadline()) return move_alarm(live, never);
    if (!live.origin) return move_alarm(live, live.resume_at);
    GameTime next = *live.game->deadline();
    for (Seat seat = 0; seat < live.game->seats(); ++seat) {
        if (live.seats[seat].held) next = std::min(next, live.game->standing(seat).settled);
    }
    move_alarm(live, *live.origin + next);
}

void Referee::move_alarm(LiveGame& live, Time alarm) {
    if (alarm == live.alarm) return;
    alarms_.erase({live.alarm, live.number});
    live.alarm = alarm;
    if (alarm != never) alarms_.emplace(std::pair(alarm, live.number), &live);
}

}  // namespace match3::server
