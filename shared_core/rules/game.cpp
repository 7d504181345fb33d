#include "match3/rules/game.hpp"

#include <algorithm>
#include <utility>

#include "aftermath.hpp"
#include "arrange.hpp"
#include "boosts.hpp"
#include "resolver.hpp"
#include "scoring.hpp"

namespace match3 {
namespace {

using std::chrono::seconds;

void begin(Diff* diff, std::optional<Swap> swap) {
    if (diff == nullptr) return;
    diff->swap = swap;
    diff->waves.clear();
    diff->aftermath.reset();
    diff->shuffle.reset();
    diff->bonus = 0;
}

GameTime settle_time(const Outcome& outcome) {
    return settle_per_swap + outcome.waves * settle_per_wave + (outcome.shuffled ? settle_per_shuffle : GameTime{});
}

}  // namespace

int seats_in(Mode mode) {
    switch (mode) {
        case Mode::campaign:
        case Mode::solo: return 1;
    }
    return 0;
}

bool Terms::fit(int seats) const {
    for (const Boosters& granted : boosters) {
        for (const Booster booster : all_boosters) {
            if (granted[booster] > max_boosters) return false;
        }
    }
    return (boosters.empty() || static_cast<int>(boosters.size()) == seats) && continue_seconds <= max_continue_seconds;
}

Game::Game(std::shared_ptr<const Level> level, Mode mode, const Seed& seed, const Terms& terms, Clock clock)
    : level_(std::move(level)),
      mode_(mode),
      timed_(level_->spec().seconds != 0 && clock == Clock::running),
      continue_seconds_(terms.continue_seconds) {
    MATCH3_CHECK(seats_in(mode) > 0 && terms.fit(seats_in(mode)));
    for (Seat seat = 0; seat < seats_in(mode); ++seat) {
        standings_.push_back(first_standing(*level_, terms.boosters.empty() ? Boosters{} : terms.boosters[seat]));
    }
    tables_.assign(standings_.size(), Table(*level_, seed));
    if (timed_) deadline_ = seconds(level_->spec().seconds);
}

Game::Game(const Sight& sight, const Seed& imagined)
    : level_(sight.level), mode_(Mode::solo), standings_{sight.standing} {
    tables_.emplace_back(sight.board, sight.legal, imagined);
    standings_[0].settled = {};
}

GameTime Game::time_left(GameTime now) const {
    if (!timed_) return {};
    return offering_ ? paused_at_ : std::max(*deadline_ - (ending_ ? time_ : now), GameTime{});
}

Result<Outcome, Refusal> Game::play(const Input& input, Diff* diff) {
    if (ending_) return Refusal::game_over;
    if (input.seat < 0 || input.seat >= seats()) return Refusal::no_such_seat;
    if (input.time < time_) return Refusal::too_early;
    const Action* action = std::get_if<Action>(&input.what);
    const bool time_is_up = deadline_ && input.time >= *deadline_;
    if (time_is_up != (action != nullptr && *action == Action::time_passed)) {
        return time_is_up ? Refusal::game_over : Refusal::too_early;
    }
    if (offering_ && input.is_play()) return Refusal::out_of_moves;

    auto result = [&]() -> Result<Outcome, Refusal> {
        if (const auto* cells = std::get_if<Swap>(&input.what)) return swap(input.seat, *cells, input.time, diff);
        if (const auto* use = std::get_if<Boost>(&input.what)) return boost(input.seat, *use, input.time, diff);
        if (action != nullptr) return act(*action, diff);
        return resume(input.seat, *std::get_if<Continue>(&input.what), input.time, diff);
    }();
    if (result) time_ = input.time;
    return result;
}

Result<Outcome, Refusal> Game::swap(Seat seat, Swap swap, GameTime time, Diff* diff) {
    Table& table = tables_[seat];
    Standing& standing = standings_[seat];
    if (const auto refusal = refuse(table, swap)) return *refusal;
    if (time < standing.settled) return Refusal::too_early;

    begin(diff, swap);
    ++standing.moves;
    --standing.moves_left;
    return conclude(seat, resolve_swap(*level_, table, standing.targets_left, swap, diff), true, time, diff);
}

Result<Outcome, Refusal> Game::boost(Seat seat, Boost boost, GameTime time, Diff* diff) {
    Table& table = tables_[seat];
    Standing& standing = standings_[seat];
    if (const auto refusal = refuse(*level_, table, standing, boost)) return *refusal;
    if (time < standing.settled) return Refusal::too_early;

    begin(diff, boost.booster() == Booster::free_swap ? std::optional(boost.cells()) : std::nullopt);
    --standing.boosters[boost.booster()];
    return conclude(seat, use(*level_, table, standing, boost, diff), false, time, diff);
}

Outcome Game::conclude(Seat seat, const Cascade& cascade, bool costs_a_move, GameTime time, Diff* diff) {
    const Level& level = *level_;
    Table& table = tables_[seat];
    Standing& standing = standings_[seat];
    Outcome outcome{cascade.waves, credit(level, standings_, seat, cascade.gains), cascade.shuffled};
    if (timed_) deadline_ = std::min(*deadline_ + seconds(cascade.gains.seconds), time + seconds(max_level_seconds));
    ++table.number;

    std::optional<EndReason> reason;
    if (standing.moves_left == 0) reason = EndReason::out_of_moves;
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

    bool offers = reason == EndReason::out_of_moves && !won && continue_seconds_ != 0;
    offers = offers && standing.moves < max_moves_per_game;
    table.legal = cascade.settled ? legal_swaps(level, table.board) : SwapSet{};
    if (!cascade.settled || ((!reason || offers) && table.legal.empty())) {
        outcome.shuffled = shuffle(level, table, diff);
        // Nobody is to pay for moves on a dead board.
        offers = offers && outcome.shuffled;
        if (!outcome.shuffled && !reason) reason = EndReason::stuck;
    }

    if (timed_) standing.settled = time + settle_time(outcome);
    if (offers) {
        paused_at_ = time_left(time);
        offering_ = true;
        deadline_ = time + seconds(continue_seconds_);
    } else if (reason) {
        end(*reason);
    }
    return outcome;
}

Result<Outcome, Refusal> Game::resume(Seat seat, Continue granted, GameTime time, Diff* diff) {
    if (!offering_ || granted.moves == 0 || granted.moves > max_continue_moves) return Refusal::no_offer;
    begin(diff, std::nullopt);
    offering_ = false;
    ++continues_;
    deadline_ = timed_ ? std::optional(time + paused_at_) : std::nullopt;
    add_moves(*level_, standings_[seat], granted.moves);
    ++tables_[seat].number;
    return Outcome{};
}

Outcome Game::act(Action action, Diff* diff) {
    begin(diff, std::nullopt);
    EndReason reason{};
    switch (action) {
        case Action::resign: reason = EndReason::resigned; break;
        case Action::abandon: reason = EndReason::abandoned; break;
        case Action::time_passed: reason = EndReason::out_of_time; break;
        case Action::left:
        case Action::returned:
        case Action::outage: return {};
    }
    end(offering_ ? EndReason::out_of_moves : reason);
    for (Table& table : tables_) ++table.number;
    return {};
}

void Game::end(EndReason reason) {
    ending_ = Ending{reason, {}};
    for (const Standing& standing : standings_) ending_->seats.push_back(judge(*level_, standing, reason));
}

}  // namespace match3
