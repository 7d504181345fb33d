#pragma once

// Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system".

#include <chrono>
#include <cstdint>
#include <span>

namespace match3::server {

/// What players are shown of a `Skill`.
struct Rating {
    std::int32_t points = 0;
    bool provisional = false;

    friend bool operator==(Rating, Rating) = default;
};

/// On the scale that people read. The defaults are a newcomer's.
struct Skill {
    double rating = 1500;
    double deviation = 350;
    double volatility = 0.06;
};

struct RatedGame {
    Skill opponent;
    /// 1 for a win, 0.5 for a draw, 0 for a loss.
    double outcome = 0;
};

/// The paper's steps for one rating period, in which there was at least one game.
[[nodiscard]] Skill after_period(const Skill& skill, std::span<const RatedGame> games);

/// Each game is a period of its own, so that a player sees its effect at once. The result is kept within bounds.
[[nodiscard]] Skill after_game(const Skill& skill, const RatedGame& game);

/// Guests are free, so a player could beat any number of their own. How often the gain from one more is halved.
[[nodiscard]] int halvings_after(std::int64_t easy_wins);

/// What is left of a count of easy wins after this long without a game against a guest on trial.
[[nodiscard]] std::int64_t easy_wins_after(std::int64_t easy_wins, std::chrono::milliseconds rest);

/// Only a part of the way from the one to the other.
[[nodiscard]] Skill damped(const Skill& before, const Skill& after, int halvings);

/// Less certain, for the time that has gone by with no game.
[[nodiscard]] Skill after_rest(const Skill& skill, std::chrono::milliseconds rest);

[[nodiscard]] Rating rating_of(const Skill& skill);

// How a skill is stored, since drivers have no floating point.
[[nodiscard]] std::int64_t millionths(double value);
[[nodiscard]] double from_millionths(std::int64_t stored);

}  // namespace match3::server
