#pragma once

// All that can happen to a game from outside. The values of the enumerations with numbers are those of the schema.

#include <chrono>
#include <cstdint>
#include <string_view>
#include <variant>

#include "match3/model/cell.hpp"
#include "match3/rules/boosters.hpp"

namespace match3 {

using Seat = int;
/// Since the game's start.
using GameTime = std::chrono::milliseconds;

enum class Action : std::uint8_t {
    resign = 1,
    abandon = 2,
    time_passed = 3,
    // These change no board. They start and end grace periods, and settle disputes about a clock.
    left = 4,
    returned = 5,
    outage = 6,
    /// Offers a draw, or agrees to one.
    offer_draw = 7,
    /// Declines a draw, or takes the offer back.
    decline_draw = 8,
};

/// The use of a booster. It drops the cells that its booster does not read, so that equal uses compare equal.
class Boost {
public:
    /// A free swap takes both cells, and a hammer, a row or a column aims at `cells.from`.
    explicit Boost(Booster booster, Swap cells = {}) : booster_(booster) {
        if (booster == Booster::free_swap) cells_ = cells;
        if (aims_at_a_cell(booster)) cells_.from = cells.from;
    }

    [[nodiscard]] Booster booster() const { return booster_; }
    [[nodiscard]] Swap cells() const { return cells_; }

    friend bool operator==(const Boost&, const Boost&) = default;

private:
    Booster booster_;
    Swap cells_;
};

inline constexpr std::uint32_t max_continue_moves = 100;

/// More moves, from the operator, for a game that waits for them.
struct Continue {
    std::uint32_t moves = 0;

    friend bool operator==(Continue, Continue) = default;
};

// In all of a game's grants together. It bounds a record, since boosters cost no move.
inline constexpr std::uint32_t max_granted_boosters = 999;

/// Boosters that the server gives a game in play.
struct Grant {
    Booster booster = Booster::hammer;
    /// From 1 to `max_boosters`.
    std::uint32_t count = 0;
    /// The rules do not read it. By it the server knows a grant that it is asked for again.
    std::uint64_t key = 0;

    friend bool operator==(Grant, Grant) = default;
};

struct Input {
    using What = std::variant<Swap, Action, Boost, Continue, Grant>;

    Seat seat = 0;
    GameTime time{};
    What what;
    /// How much earlier than its arrival `time` is, for the sake of a slow link. The rules only hold it to its limit.
    GameTime lag{};

    /// Whether it is a swap, a tap or a booster: what a player does on the board.
    [[nodiscard]] bool is_play() const {
        return std::holds_alternative<Swap>(what) || std::holds_alternative<Boost>(what);
    }

    friend bool operator==(const Input&, const Input&) = default;
};

enum class Refusal : std::uint8_t {
    game_over,
    out_of_bounds,
    not_adjacent,
    not_swappable,
    no_match,
    /// Before the last input, a play before the board has settled, or a deadline before its time.
    too_early,
    no_such_seat,
    no_booster,
    /// A booster, a grant or a word about a draw would do nothing. The booster is not used up.
    no_effect,
    /// The game waits for a continue.
    out_of_moves,
    /// The game waits for no continue, or this one's moves are not from 1 to `max_continue_moves`.
    no_offer,
    not_your_turn,
    too_much_lag,
};

/// The enumerator's own name.
[[nodiscard]] std::string_view name(Refusal refusal);

}  // namespace match3
