#pragma once

#include <cstdint>
#include <vector>

#include "match3/rules/game.hpp"

namespace match3 {

/// What a `time_passed` input stands for. The record does not say, and in a duel it names either seat, since the board
/// is both seats'.
struct Deadline {
    enum class Kind : std::uint8_t { time_limit, turn, grace, continue_offer };

    Kind kind;
    /// Those whose time it was. Both seats of a duel can have one grace period, after an outage.
    std::vector<Seat> seats;
};

/// The one that comes next at the seat's board, which must have one.
[[nodiscard]] Deadline next_deadline(const Game& game, Seat seat);

}  // namespace match3
