#include "match3/rules/game.hpp"

#include <algorithm>
#include <utility>

#include "aftermath.hpp"
#include "arrange.hpp"
#include "boosts.hpp"
#include "finale.hpp"
#include "legal_swaps.hpp"
#include "resolver.hpp"
#include "scoring.hpp"
#include "targets.hpp"

namespace match3 {
namespace {

using std::chrono::seconds;

/// The waves stay, for the resolver to write over.
void begin(Diff& diff, std::optional<Swap> swap) {
    diff.swap = swap;
    diff.aftermath.reset();
    diff.shuffle.reset();
    diff.bonus = 0;
    diff.finale.clear();
}

GameTime settle_time(const Outcome& outcome) {
    return settle_per_swap + outcome.waves * settle_per_wave + (outcome.shuffled ? settle_per_shuffle : GameTime{});
}

std::optional<GameTime> earlier(std::optional<GameTime> a, std::optional<GameTime> b) {
    return a && b ? std::min(a, b) : a ? a : b;
}

}  // namespace

Game::Game(std::shared_ptr<const Level> level, Mode mode, const Seed& seed, const Terms& terms, Clock clock, int seats)
    : level_(std::move(level)), mode_(mode), rules_(rules_of(*level_, terms)), terms_(terms) {
    if (seats == 0) seats = seats_in(mode);
    MATCH3_CHECK(!misfit(*level_, mode, terms, seats) && (seats == 1 || clock == Clock::running));
    terms_.boosters = std::vector<Boosters>();
    for (Seat seat = 0; seat < seats; ++seat) {
        standings_.push_back(first_standing(*level_, terms.boosters.empty() ? Boosters{} : terms.boosters[seat]));
    }
    if (seats > 1) presences_.resize(seats);

    std::uint32_t limit = terms.seconds != 0 ? terms.seconds : level_->spec().seconds;
    if (mode == Mode::duel) {
        first_seat_ = Stream(Purpose::first_turn).below(seed, seats);
        turn_ = Turn{.seat = first_seat_, .moves_left = terms.turns.moves};
        limit = terms.turns.seconds;
    }
    timed_ = limit != 0 && clock == Clock::running;
    const auto first_limit = timed_ ? std::optional<GameTime>(seconds(limit)) : std::nullopt;
    runs_.assign(turn_ ? 1 : seats, {Table(*level_, seed), {}, first_limit, first_limit});
    for (Standing& standing : standings_) recount(*level_, board(0), Changed::anything, standing.targets_left, nullptr);
    waits_for_booster_ = rules_ >= second_rules_version && seats == 1 && clock == Clock::running;
}

Game::Game(const Sight& sight, const Seed& imagined)
    : level_(sight.level), mode_(Mode::solo), rules_(level_->spec().rules), standings_{sight.standing} {
    runs_.push_back({Table(sight.board, sight.legal, imagined)});
    standings_[0].settled = {};
}

Result<Outcome, Refusal> Game::play(const Input& input, Diff* diff) {
    if (ending_) return Refusal::game_over;
    if (input.seat < 0 || input.seat >= seats()) return Refusal::no_such_seat;
    if (input.lag < GameTime{} || input.lag > terms_.lag_credit) return Refusal::too_much_lag;
    if (!input.is_play()) return take_other(input, diff);

    if (const auto refusal = run_of(input.seat).refuse(input.time, false)) return *refusal;
    if (offering_ && (rules_ < second_rules_version || input.what != Input::What(Boost(Booster::extra_moves)))) {
        return Refusal::out_of_moves;
    }
    if (turn_ && turn_->seat != input.seat) return Refusal::not_your_turn;
    if (const auto* cells = std::get_if<Swap>(&input.what)) return swap(input.seat, *cells, input.time, diff);
    return boost(input.seat, *std::get_if<Boost>(&input.what), input.time, diff);
}

[[gnu::always_inline]] inline Result<Outcome, Refusal> Game::swap(Seat seat, Swap swap, GameTime time, Diff* diff) {
    Table& table = run_of(seat).table;
    Standing& standing = standings_[seat];
    if (const auto refusal = refuse(*level_, table, swap)) return *refusal;
    if (time < standing.settled) return Refusal::too_early;

    if (diff != nullptr) begin(*diff, swap);
    ++standing.moves;
    --standing.moves_left;
    const Cascade cascade =
        resolve_swap(*level_, table, standing.targets_left, swap, diff, {.spots_fours = turn_.has_value()});
    return conclude(seat, cascade, true, time, diff);
}

Result<Outcome, Refusal> Game::boost(Seat seat, Boost boost, GameTime time, Diff* diff) {
    Table& table = run_of(seat).table;
    Standing& standing = standings_[seat];
    if (const auto refusal = refuse(*level_, table, standing, boost)) return *refusal;
    if (time < standing.settled) return Refusal::too_early;

    if (diff != nullptr)
        begin(*diff, boost.booster() == Booster::free_swap ? std::optional(boost.cells()) : std::nullopt);
    --standing.boosters[boost.booster()];
    if (offering_) end_offer(run_of(seat), 0, time);
    return conclude(seat, use(*level_, table, standing, boost, diff), false, time, diff);
}

[[gnu::always_inline]] inline Outcome Game::conclude(Seat seat, const Cascade& cascade, bool costs_a_move,
                                                     GameTime time, Diff* diff) {
    const Level& level = *level_;
    Run& run = run_of(seat);
    Table& table = run.table;
    Standing& standing = standings_[seat];
    Outcome outcome{cascade.waves, credit(level, standings_, seat, cascade.gains), cascade.shuffled};
    if (cascade.gains.seconds != 0 && run.limit && !turn_) {
        set_limit(run, std::min(*run.limit + seconds(cascade.gains.seconds), time + seconds(max_level_seconds)));
    }
    run.time = time;
    ++table.number;
    if (diff != nullptr) diff->waves.resize(cascade.waves);

    std::optional<EndReason> reason;
    if (standing.moves_left == 0) reason = EndReason::out_of_moves;
    if (turn_ && costs_a_move && !count_move_in_turn(cascade.matched_four)) reason = EndReason::out_of_moves;
    bool settled = cascade.settled;
    if (level.ends_at_goal() && meets_goal(level, standing)) {
        reason = EndReason::goal_reached;
        const Cascade celebration = celebrate(seat, cascade, diff);
        outcome.points += static_cast<std::uint32_t>(celebration.gains.points);
        settled = celebration.settled;
    }
    const bool won = reason && meets_goal(level, standing);
    if (level.has_aftermath() && costs_a_move && !won) {
        if (run_aftermath(level, table, cascade, diff).counted_down) reason = EndReason::counted_down;
        if (level.has_all_targets()) recount(level, table.board, Changed::floors, standing.targets_left, nullptr);
    }

    bool offers = reason == EndReason::out_of_moves && !won && wait_seconds(standing) != 0;
    if (settled) {
        find_legal_swaps(level, table.board, table.legal);
    } else {
        table.legal = {};
    }
    if (!settled || ((!reason || offers) && table.legal.empty())) {
        outcome.shuffled = shuffle(level, table, diff);
        // Nobody is to pay for moves on a dead board.
        offers = offers && outcome.shuffled;
        if (!outcome.shuffled && !reason) reason = EndReason::stuck;
    }

    if (timed_) standing.settled = time + settle_time(outcome);
    if (turn_ && turn_->seat != seat) {
        standings_[turn_->seat].settled = standing.settled;
        set_limit(run, standing.settled + seconds(terms_.turns.seconds));
    }
    if (offers) {
        paused_at_ = time_left(time, seat);
        offering_ = true;
        set_limit(run, time + seconds(wait_seconds(standing)));
    } else if (reason) {
        finish(run, *reason);
    }
    return outcome;
}

Cascade Game::celebrate(Seat seat, const Cascade& play, Diff* diff) {
    Standing& standing = standings_[seat];
    const std::uint32_t bonus = credit_moves_left(*level_, standing);
    if (diff != nullptr) diff->bonus = bonus;
    // A play with no waves wins only where the goal was met from the start, and its diff has no place for a finale.
    if (!level_->spec().finale || !play.settled || play.waves == 0) return {.gains = {bonus}, .settled = play.settled};
    const Cascade finale = run_finale(*level_, run_of(seat).table, standing.moves_left, diff);
    return {.gains = {bonus + credit(*level_, standings_, seat, finale.gains)}, .settled = finale.settled};
}

std::uint32_t Game::wait_seconds(const Standing& standing) const {
    if (standing.moves >= max_moves_per_game) return 0;
    if (takes_continues()) return terms_.continue_seconds;
    return waits_for_booster_ && standing.boosters[Booster::extra_moves] != 0 ? extra_moves_wait_seconds : 0;
}

std::uint32_t Game::continues() const {
    return static_cast<std::uint32_t>(
        std::count_if(answers_.begin(), answers_.end(), [](auto moves) { return moves != 0; }));
}

bool Game::count_move_in_turn(bool matched_four) {
    Turn& turn = turn_.value();
    turn_used_ = true;
    presences_[turn.seat].missed_turns = 0;
    // To move is to decline the other's offer of a draw.
    presences_[1 - turn.seat].offers_draw = false;
    if (matched_four && !turn.extra_move_earned) {
        turn.extra_move_earned = true;
        return true;
    }
    return --turn.moves_left > 0 || pass_turn();
}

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
    const Grant* granted = std::get_if<Grant>(&input.what);
    const auto result = action != nullptr    ? act(input.seat, *action, input.time)
                        : granted != nullptr ? grant(input.seat, *granted)
                                             : resume(input.seat, *std::get_if<Continue>(&input.what), input.time);
    if (!result) return result;
    if (diff != nullptr) *diff = {};
    // An outage has set the time of every board in play, which this one may not be.
    if (!is(Action::outage)) run.time = input.time;
    return result;
}

Result<Outcome, Refusal> Game::resume(Seat seat, Continue granted, GameTime time) {
    if (!offering_ || !takes_continues() || granted.moves == 0 || granted.moves > max_continue_moves) {
        return Refusal::no_offer;
    }
    Run& run = run_of(seat);
    end_offer(run, granted.moves, time);
    add_moves(*level_, standings_[seat], granted.moves);
    ++run.table.number;
    return Outcome{};
}

void Game::end_offer(Run& run, std::uint32_t continue_moves, GameTime time) {
    offering_ = false;
    answers_.push_back(continue_moves);
    set_limit(run, timed_ ? std::optional(time + paused_at_) : std::nullopt);
}

Result<Outcome, Refusal> Game::grant(Seat seat, Grant granted) {
    const bool known = granted.booster >= all_boosters.front() && granted.booster <= all_boosters.back();
    if (rules_ < second_rules_version || seats() != 1 || !known || granted.count == 0 || granted.count > max_boosters) {
        return Refusal::no_effect;
    }
    std::uint32_t total = granted.count;
    for (const Grant& earlier_grant : grants_) total += earlier_grant.count;
    if (total > max_granted_boosters) return Refusal::no_effect;
    grants_.push_back(granted);
    standings_[seat].boosters[granted.booster] += granted.count;
    ++run_of(seat).table.number;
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
