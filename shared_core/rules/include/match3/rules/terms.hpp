#pragma once

// What is fixed about a game beside its level and its seed.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "match3/rules/input.hpp"
#include "match3/rules/level.hpp"

namespace match3 {

/// The values are those of the schema, and are stored. The rules treat all modes with one seat alike.
enum class Mode : std::uint8_t { campaign = 1, solo = 2, timed = 3, daily = 4, race = 5, duel = 6 };

inline constexpr int max_seats = 8;

/// The fewest that a game of the mode has, or 0 if there is no such mode. Only a race can have more.
[[nodiscard]] int seats_in(Mode mode);

// A waiting game stays in a server's memory, and keeps its seed from its player.
inline constexpr std::uint32_t max_continue_seconds = 3'600;
inline constexpr std::uint32_t max_grace_seconds = 3'600;
// The most that any game lets a server take off a move's time.
inline constexpr GameTime max_lag_credit{2'000};
inline constexpr std::uint32_t max_moves_per_turn = 10;
inline constexpr std::uint32_t max_rounds = 100;

/// A duel's numbers.
struct Turns {
    std::uint32_t moves = 0;
    std::uint32_t rounds = 0;
    std::uint32_t seconds = 0;
    /// A seat that makes no move in this many of its turns in a row forfeits.
    std::uint32_t misses = 0;

    friend bool operator==(Turns, Turns) = default;
};

struct Terms {
    /// For each seat, or for none.
    std::vector<Boosters> boosters;
    /// How long a game with one seat waits for a `Continue` when its moves run out. 0: it does not.
    std::uint32_t continue_seconds = 0;
    /// A time limit in place of the level's. 0: the level's stands.
    std::uint32_t seconds = 0;
    /// Only for a duel.
    Turns turns;
    /// How long one of several seats may be away before it forfeits. 0: for ever.
    std::uint32_t grace_seconds = 0;
    /// The most that an input's `lag` may be.
    GameTime lag_credit{};
    /// The server may grant boosters during play, whatever the level's rules version. Only with one seat.
    bool takes_grants = false;

    friend bool operator==(const Terms&, const Terms&) = default;
};

/// The rules version of a game: its level's, unless the terms need a later one.
[[nodiscard]] std::uint32_t rules_of(const Level& level, const Terms& terms);

/// Why there can be no such game, if there cannot.
[[nodiscard]] std::optional<std::string> misfit(const Level& level, Mode mode, const Terms& terms, int seats);

}  // namespace match3
