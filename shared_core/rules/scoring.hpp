#pragma once

// What a move is worth to the seats, and how a standing is judged.

#include <span>

#include "match3/rules/game.hpp"

namespace match3 {

/// The sums of what a move's cleared blocks give.
struct Gains {
    std::uint64_t points = 0;
    std::uint32_t moves = 0;
    std::uint32_t seconds = 0;
    std::uint32_t attack = 0;
};

[[nodiscard]] Standing first_standing(const Level& level, const Boosters& granted);

/// Does nothing in a level with no move limit.
void add_moves(const Level& level, Standing& standing, std::uint32_t moves);

/// Gives the seat its points and moves, and takes the attack from every other. Returns the points that its score took.
std::uint32_t credit(const Level& level, std::span<Standing> standings, Seat seat, const Gains& gains);

/// Adds the bonus for the moves left, and returns it.
std::uint32_t credit_moves_left(const Level& level, Standing& standing);

[[nodiscard]] bool meets_goal(const Level& level, const Standing& standing);

/// For a game with one seat.
[[nodiscard]] SeatResult judge(const Level& level, const Standing& standing, EndReason reason);

/// For a game with several.
[[nodiscard]] Ending rank(std::span<const Standing> standings, std::span<const Presence> presences, EndReason reason);

}  // namespace match3
