#pragma once

// How a seat is doing, and how it ended. The values of the enumerations are those of the schema.

#include <cstdint>
#include <string_view>
#include <vector>

#include "match3/rules/goal.hpp"
#include "match3/rules/input.hpp"

namespace match3 {

struct Standing {
    std::uint32_t score = 0;
    /// Swaps accepted so far, free ones aside.
    std::uint32_t moves = 0;
    /// In a level with no move limit, what is left of `max_moves_per_game`.
    std::uint32_t moves_left = 0;
    TargetCounts targets_left{};
    Boosters boosters;
    /// The earliest time for the seat's next swap or booster.
    GameTime settled{};

    friend bool operator==(const Standing&, const Standing&) = default;
};

enum class EndReason : std::uint8_t {
    goal_reached = 1,
    out_of_moves = 2,
    out_of_time = 3,
    stuck = 4,
    resigned = 5,
    abandoned = 6,
    counted_down = 7,
    missed_turns = 8,
    draw_agreed = 9,
};

/// The enumerator's own name.
[[nodiscard]] std::string_view name(EndReason reason);

enum class Verdict : std::uint8_t { won = 1, lost = 2, drawn = 3 };

/// The enumerator's own name.
[[nodiscard]] std::string_view name(Verdict verdict);

struct SeatResult {
    Verdict verdict = Verdict::lost;
    std::uint32_t score = 0;
    std::uint32_t moves = 0;
    /// 1 to `max_stars` for a win in a game with one seat, else 0.
    std::uint32_t stars = 0;
    /// From 1 in a game with several seats, where equals share a place; else 0.
    std::uint32_t place = 0;

    friend bool operator==(SeatResult, SeatResult) = default;
};

struct Ending {
    EndReason reason = EndReason::resigned;
    std::vector<SeatResult> seats;

    friend bool operator==(const Ending&, const Ending&) = default;
};

}  // namespace match3
