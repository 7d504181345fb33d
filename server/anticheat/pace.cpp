#include "server/anticheat/pace.hpp"

#include <algorithm>

#include "match3/bots/bots.hpp"
#include "server/domain/modes.hpp"

namespace match3::anticheat {
namespace {

// The client shows a hint after 6 s, so a person who waits for hints keeps a very even pace.
constexpr GameTime least_wait_for_hint{5'000};
// A program may wait a fixed time from the board's settling, or from its last move. The second is longer by the
// settling, and so has to agree more closely.
constexpr int even_thought_percent = 10;
constexpr int even_interval_percent = 5;
// A position with this much of another's swaps, or less, is the harder.
constexpr int harder_percent = 80;

int board_of(const Game& game, Seat seat) {
    return game.turn() ? 0 : seat;
}

bool within(int percent, GameTime a, GameTime b) {
    return std::chrono::abs(a - b) * 100 <= std::max(a, b) * percent;
}

bool is_hint(const Game& game, Seat seat, Swap swap) {
    if (!server::spec_of(game.mode()).hints) return false;
    return same_cells(swap, hint(game.legal(seat), checksum(game.board(seat).grid())));
}

}  // namespace

bool holds(const SwapSet& swaps, Swap swap) {
    const auto [from, to] = swap;
    if (swap.is_tap()) return swaps.taps.has(from);
    return (from.y == to.y ? swaps.with_right : swaps.with_below).has({std::min(from.x, to.x), std::min(from.y, to.y)});
}

bool Pace::time_swap(const Game& game, const Input& input, Finding& finding) {
    const auto& change = changes_[board_of(game, input.seat)];
    if (!change) return false;
    const Swap swap = std::get<Swap>(input.what);
    const Thought thought{input.time - change->settled, input.time - change->time, game.legal(input.seat).count()};
    if (thought.since_settled >= least_wait_for_hint && is_hint(game, input.seat, swap)) return true;

    // A person can plan a swap that was there already, and have it held until the board settles. A tap special takes
    // no searching either: its maker knows where it will land.
    const bool instant = thought.since_settled < least_reaction;
    if (!holds(change->legal_before, swap) && !fires_tap_special(game.legal(input.seat), swap)) {
        finding[Measure::hasty].add(instant);
    }
    if (instant) return false;

    auto& first = unpaired_[input.seat];
    if (!first || std::min(first->legal_swaps, thought.legal_swaps) * 100 >
                      std::max(first->legal_swaps, thought.legal_swaps) * harder_percent) {
        first = thought;
        return false;
    }
    finding[Measure::even].add(within(even_thought_percent, first->since_settled, thought.since_settled) ||
                               within(even_interval_percent, first->since_change, thought.since_change));
    first.reset();
    return false;
}

void Pace::played(const Game& game, const Input& input, const SwapSet& legal_before, const Outcome& outcome) {
    auto& change = changes_[board_of(game, input.seat)];
    const auto* action = std::get_if<Action>(&input.what);
    if (input.is_play()) {
        // With no clock the rules hold no move back, but a person still watches the waves.
        const GameTime watched = input.time + settle_per_swap + outcome.waves * settle_per_wave;
        change = {input.time, std::max(watched, game.standing(input.seat).settled), legal_before};
    } else if (action != nullptr && *action == Action::outage) {
        changes_ = {};
    } else if (action == nullptr || *action == Action::time_passed) {
        change.reset();
    }
}

}  // namespace match3::anticheat
