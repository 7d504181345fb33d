#pragma once

// Predicting how often a game's own players will win a level, from how bots do on the levels that they have played.
//
// The bot's skill is chosen so that it finds the same levels hard as they do. What remains, such as their boosters and
// how much they differ from each other, is a straight line between the log odds of the two win rates.

#include "tools/rating/rating.hpp"

namespace match3::tools {

/// The skills that are tried, as `skilled_swap` takes them.
inline constexpr std::array tried_skills{0, 25, 50, 75, 100, 150, 200};
inline constexpr int games_per_tried_skill = 200;
inline constexpr std::size_t least_levels_to_fit = 3;
inline constexpr std::uint32_t least_games_to_fit = 20;

/// The bot's win rate on one level, at each of those skills.
using SkillRates = std::array<double, tried_skills.size()>;

[[nodiscard]] double skilled_win_rate(const LevelFile& file, int skill, int games);
[[nodiscard]] SkillRates rate_skills(const LevelFile& file, int games = games_per_tried_skill);

struct PlayedLevel {
    SkillRates bots{};
    /// The players'.
    std::uint32_t games = 0;
    std::uint32_t wins = 0;
};

struct Likeness {
    /// A place in `tried_skills`.
    std::size_t rung = 0;
    double shift = 0;
    double slope = 1;

    [[nodiscard]] int skill() const { return tried_skills.at(rung); }
    /// From the bot's win rate at that skill.
    [[nodiscard]] double players_win_rate(double bots) const;
};

/// It needs a level.
[[nodiscard]] Likeness fit_likeness(std::span<const PlayedLevel> levels);
/// By how much a fit to all the other levels misses each one's win rate, on average. It needs two.
[[nodiscard]] double error_when_left_out(std::span<const PlayedLevel> levels);

}  // namespace match3::tools
