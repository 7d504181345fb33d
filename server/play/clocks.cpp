#include "server/play/clocks.hpp"

#include <algorithm>
#include "server/play/game_jobs.hpp"
#include "server/play/house_bot.hpp"
#include "server/store/epochs.hpp"
#include "server/store/games.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;
using std::chrono::floor;

// The most that a crash gives back to a clock.
constexpr Time between_heartbeats = 500ms;
constexpr Time max_wait_after_outage = 10s;

GameTime credit_of(const LiveGame& live, Seat seat) {
    const Lag* lag = live.seats[seat].lag.get();
    return lag != nullptr ? std::min(floor<GameTime>(lag->round_trip()), live.opening.terms.lag_credit) : GameTime{};
}

}  // namespace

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
        if (live.seats[seat].early_move) before_it(game.standing(seat).settled, Due::Kind::early_move);
        if (live.is_bot(seat)) {
            before_it(bot_moves_at(game, seat, live.opening.terms.turns, live.number), Due::Kind::bot_move);
        }
        if (due.at < next.at) next = due;
    }
    return next;
}

Input Clocks::credited(const LiveGame& live, Seat seat, const Input::What& move) const {
    const Input latest = dated(live, seat, move);
    if (!live.seats[seat].lag) return latest;
    const GameTime now = time_in(live);
    const GameTime earliest =
        std::max({now - credit_of(live, seat), live.game->standing(seat).settled, live.game->time(seat)});
    const GameTime time = std::min(earliest, latest.time);
    return {seat, time, move, now - time};
}

Input Clocks::dated(const LiveGame& live, Seat seat, const Input::What& what) const {
    const GameTime now = time_in(live);
    const auto deadline = live.game->deadline(seat);
    if (!deadline || now < *deadline) return {seat, now, what};
    const GameTime time = *deadline - 1ms;
    return {seat, time, what, std::min(now - time, live.opening.terms.lag_credit)};
}

void Clocks::probe(LiveSeat& seat) {
    if (!seat.lag->wants_probe(world_.now())) return;
    v1::ServerMessage message;
    message.mutable_probe()->set_id(world_.random_number<std::uint32_t>());
    seat.lag->probed(message.probe().id(), world_.now());
    // A wait for a commit would count as the link's.
    sessions_.deliver(*seat.session, message.SerializeAsString());
}

void Clocks::run(LiveGame& live, GameTime from) {
    live.origin = floor<GameTime>(world_.now()) - from;
    live.resume_at = never;
    if (!live.has_deadline()) return;
    standings_.changed(live);
    store_deadline(live);
    set_alarm(live);
}

void Clocks::pause(LiveGame& live) {
    live.stopped_at = time_in(live);
    if (std::exchange(live.origin, std::nullopt)) {
        change_rows(commits_, live,
                    [number = live.number, at = live.stopped_at](Database& db) { games::pause_clock(db, number, at); });
    }
    live.resume_at = world_.now() + max_wait_after_outage;
}

void Clocks::store_deadline(LiveGame& live) {
    if (!live.has_deadline())
        return change_rows(commits_, live, [number = live.number](Database& db) { games::clear_deadline(db, number); });
    if (!live.origin) return;  // until the clock goes on after an outage
    change_rows(commits_, live, [number = live.number, origin = floor<GameTime>(*live.origin)](Database& db) {
        games::start_clock(db, number, origin.count());
    });
}

void Clocks::set_alarm(LiveGame& live) {
    if (!live.has_deadline()) return move_alarm(live, live.multiplayer ? live.multiplayer->ready_by : never);
    move_alarm(live, live.origin ? *live.origin + next_due(live).at : live.resume_at);
}

void Clocks::move_alarm(LiveGame& live, Time alarm) {
    if (alarm == live.alarm) return;
    alarms_.erase({live.alarm, live.number});
    live.alarm = alarm;
    if (alarm != never) alarms_.emplace(std::pair(alarm, live.number), &live);
}

void Clocks::heartbeat() {
    next_heartbeat_ = world_.now() + between_heartbeats;
    const auto beat = [epoch = commits_.epoch(), now = floor<GameTime>(world_.now())](Database& db) {
        epochs::heartbeat(db, epoch, now.count());
    };
    commits_.add({beat}, Lane::moves);
}

}  // namespace match3::server
