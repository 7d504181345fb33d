#pragma once

#include <optional>

#include "server/anticheat/finding.hpp"

namespace match3::anticheat {

/// Follows how long the seats of one game think.
class Pace {
public:
    /// Counts a swap that is about to be played. Returns true if it only takes up the server's hint.
    bool time_swap(const Game& game, const Input& input, Finding& finding);
    /// For every input, once it is played. `legal_before` was the seat's.
    void played(const Game& game, const Input& input, const SwapSet& legal_before, const Outcome& outcome);

private:
    struct Change {
        GameTime time;
        GameTime settled;
        SwapSet legal_before;
    };

    struct Thought {
        GameTime since_settled;
        GameTime since_change;
        int legal_swaps;
    };

    /// By board: its last play, unless a seat may have had longer to look than the game's time says.
    std::array<std::optional<Change>, max_seats> changes_;
    /// By seat: the first of a pair.
    std::array<std::optional<Thought>, max_seats> unpaired_;
};

/// Whichever cell each names first.
[[nodiscard]] inline bool same_cells(Swap a, Swap b) {
    return a == b || a == Swap{b.to, b.from};
}

/// In either direction.
[[nodiscard]] bool holds(const SwapSet& swaps, Swap swap);

[[nodiscard]] inline bool fires_tap_special(const SwapSet& legal, Swap swap) {
    return legal.taps.has(swap.from) || legal.taps.has(swap.to);
}

}  // namespace match3::anticheat
