// What moves a game on beside its board: clocks, turns, absences, draws, and the ending.

#include <algorithm>

#include "match3/rules/game.hpp"
#include "scoring.hpp"

namespace match3 {
namespace {

using std::chrono::seconds;

std::optional<GameTime> earlier(std::optional<GameTime> a, std::optional<GameTime> b) {
    return a && b ? std::min(a, b) : a ? a : b;
}

}  // namespace

GameTime Game::time() const {
    GameTime latest{};
    for (const Run& run : runs_) latest = std::max(latest, run.time);
    return latest;
}

std::optional<GameTime> Game::deadline() const {
    std::optional<GameTime> earliest;
    for (const Run& run : runs_) earliest = earlier(earliest, run.deadline);
    return earliest;
}

GameTime Game::time_left(GameTime now, Seat seat) const {
    const Run& run = run_of(seat);
    if (!timed_ || !run.limit) return {};
    return offering_ ? paused_at_ : std::max(*run.limit - (run.over ? run.time : now), GameTime{});
}

Result<Outcome, Refusal> Game::take_other(const Input& input, Diff* diff) {
    const Action* action = std::get_if<Action>(&input.what);
    const auto is = [&](Action wanted) { return action != nullptr && *action == wanted; };
    Run& run = run_of(input.seat);
    if (!is(Action::outage)) {
        if (const auto refusal = run.refuse(input.time, is(Action::time_passed))) return *refusal;
    }
    const auto result = action != nullptr ? act(input.seat, *action, input.time)
                                          : resume(input.seat, *std::get_if<Continue>(&input.what), input.time);
    if (!result) return result;
    if (diff != nullptr) *diff = {};
    // An outage has set the time of every board in play, which this one may not be.
    if (!is(Action::outage)) run.time = input.time;
    return result;
}

Result<Outcome, Refusal> Game::resume(Seat seat, Continue granted, GameTime time) {
    if (!offering_ || granted.moves == 0 || granted.moves > max_continue_moves) return Refusal::no_offer;
    Run& run = run_of(seat);
    offering_ = false;
    ++continues_;
    set_limit(run, timed_ ? std::optional(time + paused_at_) : std::nullopt);
    add_moves(*level_, standings_[seat], granted.moves);
    ++run.table.number;
    return Outcome{};
}

Result<Outcome, Refusal> Game::act(Seat seat, Action action, GameTime time) {
    switch (action) {
        case Action::resign:
        case Action::abandon:
            ++run_of(seat).table.number;
            forfeit(seat, action == Action::resign ? EndReason::resigned : EndReason::abandoned);
            break;
        case Action::time_passed: pass_deadline(seat, time); break;
        case Action::left:
            if (!presence(seat).grace_ends) set_grace(seat, time);
            break;
        case Action::returned: set_grace(seat, std::nullopt); break;
        case Action::outage: return note_outage(time);
        case Action::offer_draw: return offer_draw(seat);
        case Action::decline_draw:
            if (std::none_of(presences_.begin(), presences_.end(), [](auto& each) { return each.offers_draw; })) {
                return Refusal::no_effect;
            }
            for (Presence& each : presences_) each.offers_draw = false;
            break;
    }
    return Outcome{};
}

Result<Outcome, Refusal> Game::note_outage(GameTime time) {
    if (std::any_of(runs_.begin(), runs_.end(), [&](const Run& run) { return !run.over && time < run.time; })) {
        return Refusal::too_early;
    }
    if (const auto next = deadline(); next && time >= *next) return Refusal::game_over;
    // Every link broke, through nobody's fault, so each seat has its whole grace period again.
    for (Seat seat = 0; seat < seats(); ++seat) {
        if (finished(seat)) continue;
        run_of(seat).time = time;
        set_grace(seat, time);
    }
    return Outcome{};
}

Result<Outcome, Refusal> Game::offer_draw(Seat seat) {
    if (presences_.empty() || presences_[seat].offers_draw) return Refusal::no_effect;
    Presence& own = presences_[seat];
    const auto agrees = [&](const Presence& each) { return &each == &own || each.offers_draw || each.forfeited; };
    if (std::all_of(presences_.begin(), presences_.end(), agrees)) {
        ++run_of(seat).table.number;
        end(run_of(seat), EndReason::draw_agreed);
        return Outcome{};
    }
    const bool starts_an_offer =
        std::none_of(presences_.begin(), presences_.end(), [](auto& each) { return each.offers_draw; });
    if (starts_an_offer && own.draw_offers == max_draw_offers) return Refusal::no_effect;
    own.draw_offers += starts_an_offer ? 1 : 0;
    own.offers_draw = true;
    return Outcome{};
}

void Game::pass_deadline(Seat seat, GameTime time) {
    Run& run = run_of(seat);
    ++run.table.number;
    if (run.deadline != run.limit) {
        // In a duel, an outage leaves both seats with the same end.
        for (Seat each = 0; each < seats(); ++each) {
            if (&run_of(each) != &run || presences_[each].grace_ends != run.deadline) continue;
            presences_[each].forfeited = true;
            seat = each;
        }
        return forfeit(seat, EndReason::abandoned);
    }
    if (!turn_) return finish(run, offering_ ? EndReason::out_of_moves : EndReason::out_of_time);
    if (!turn_used_ && ++presences_[turn_->seat].missed_turns == terms_.turns.misses) {
        return forfeit(turn_->seat, EndReason::missed_turns);
    }
    const GameTime starts = std::max(time, standings_[turn_->seat].settled);
    if (!pass_turn()) return finish(run, EndReason::out_of_moves);
    standings_[turn_->seat].settled = starts;
    set_limit(run, starts + seconds(terms_.turns.seconds));
}

bool Game::pass_turn() {
    Turn& turn = turn_.value();
    const Seat next = 1 - turn.seat;
    if (next == first_seat_ && turn.round == terms_.turns.rounds) return false;
    turn = {next, next == first_seat_ ? turn.round + 1 : turn.round, terms_.turns.moves};
    turn_used_ = false;
    return true;
}

void Game::set_limit(Run& run, std::optional<GameTime> limit) {
    run.limit = run.deadline = limit;
    for (Seat seat = 0; seat < static_cast<Seat>(presences_.size()); ++seat) {
        if (&run_of(seat) == &run) run.deadline = earlier(run.deadline, presences_[seat].grace_ends);
    }
}

void Game::set_grace(Seat seat, std::optional<GameTime> away_since) {
    if (terms_.grace_seconds == 0) return;
    presences_[seat].grace_ends =
        away_since ? std::optional(*away_since + seconds(terms_.grace_seconds)) : std::nullopt;
    set_limit(run_of(seat), run_of(seat).limit);
}

void Game::forfeit(Seat seat, EndReason reason) {
    if (presences_.empty()) return end(run_of(seat), offering_ ? EndReason::out_of_moves : reason);
    presences_[seat].forfeited = true;
    const auto stays = [](const Presence& each) { return !each.forfeited; };
    if (std::count_if(presences_.begin(), presences_.end(), stays) <= 1) return end(run_of(seat), reason);
    finish(run_of(seat), reason);
}

void Game::finish(Run& run, EndReason reason) {
    run.over = true;
    run.deadline.reset();
    if (std::all_of(runs_.begin(), runs_.end(), [](const Run& each) { return each.over; })) return end(run, reason);
    // Those who have offered a draw did not know of this result.
    for (Presence& each : presences_) each.offers_draw = false;
    presences_[&run - runs_.data()].grace_ends.reset();
}

void Game::end(const Run& last, EndReason reason) {
    for (Run& run : runs_) {
        if (&run != &last) ++run.table.number;
        run.over = true;
        run.deadline.reset();
    }
    for (Presence& each : presences_) each = {.forfeited = each.forfeited};
    ending_ = presences_.empty() ? Ending{reason, {judge(*level_, standings_[0], reason)}}
                                 : rank(standings_, presences_, reason);
}

}  // namespace match3
