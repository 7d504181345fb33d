#include "match3/rules/game.hpp"

#include <algorithm>
#include <utility>

#include "aftermath.hpp"
#include "arrange.hpp"
#include "boosts.hpp"
#include "legal_swaps.hpp"
#include "resolver.hpp"
#include "scoring.hpp"

namespace match3 {
namespace {

using std::chrono::seconds;

/// The waves stay, for the resolver to write over.
void begin(Diff& diff, std::optional<Swap> swap) {
    diff.swap = swap;
    diff.aftermath.reset();
    diff.shuffle.reset();
    diff.bonus = 0;
}

GameTime settle_time(const Outcome& outcome) {
    return settle_per_swap + outcome.waves * settle_per_wave + (outcome.shuffled ? settle_per_shuffle : GameTime{});
}

}  // namespace

Game::Game(std::shared_ptr<const Level> level, Mode mode, const Seed& seed, const Terms& terms, Clock clock, int seats)
    : level_(std::move(level)), mode_(mode), terms_(terms) {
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
}

Game::Game(const Sight& sight, const Seed& imagined)
    : level_(sight.level), mode_(Mode::solo), standings_{sight.standing} {
    runs_.push_back({Table(sight.board, sight.legal, imagined)});
    standings_[0].settled = {};
}

Result<Outcome, Refusal> Game::play(const Input& input, Diff* diff) {
    if (ending_) return Refusal::game_over;
    if (input.seat < 0 || input.seat >= seats()) return Refusal::no_such_seat;
    if (input.lag < GameTime{} || input.lag > terms_.lag_credit) return Refusal::too_much_lag;
    if (!input.is_play()) return take_other(input, diff);

    if (const auto refusal = run_of(input.seat).refuse(input.time, false)) return *refusal;
    if (offering_) return Refusal::out_of_moves;
    if (turn_ && turn_->seat != input.seat) return Refusal::not_your_turn;
    if (const auto* cells = std::get_if<Swap>(&input.what)) return swap(input.seat, *cells, input.time, diff);
    return boost(input.seat, *std::get_if<Boost>(&input.what), input.time, diff);
}

[[gnu::always_inline]] inline Result<Outcome, Refusal> Game::swap(Seat seat, Swap swap, GameTime time, Diff* diff) {
    Table& table = run_of(seat).table;
    Standing& standing = standings_[seat];
    if (const auto refusal = refuse(table, swap)) return *refusal;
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
    if (level.ends_at_goal() && meets_goal(level, standing)) {
        reason = EndReason::goal_reached;
        const std::uint32_t bonus = credit_moves_left(level, standing);
        outcome.points += bonus;
        if (diff != nullptr) diff->bonus = bonus;
    }
    const bool won = reason && meets_goal(level, standing);
    if (level.uses(trait::notable) && costs_a_move && !won) {
        if (run_aftermath(level, table, cascade.cleared_growth, diff).counted_down) reason = EndReason::counted_down;
    }

    bool offers = reason == EndReason::out_of_moves && !won && terms_.continue_seconds != 0;
    offers = offers && standing.moves < max_moves_per_game;
    if (cascade.settled) {
        find_legal_swaps(level, table.board, table.legal);
    } else {
        table.legal = {};
    }
    if (!cascade.settled || ((!reason || offers) && table.legal.empty())) {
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
        set_limit(run, time + seconds(terms_.continue_seconds));
    } else if (reason) {
        finish(run, *reason);
    }
    return outcome;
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

}  // namespace match3
