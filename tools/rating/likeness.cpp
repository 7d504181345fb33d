#include "tools/rating/likeness.hpp"

#include <algorithm>
#include <cmath>

namespace match3::tools {
namespace {

// A bot that won all of its games, or none, has finite odds all the same.
constexpr double least_bot_rate = 0.005;
// However much a level was played, it weighs no more than this many games, since the bot is never quite like players.
constexpr double most_games_weighed = 150;
// How firmly the line is held to where the bot wins as often as the players. It matters only with few levels.
constexpr double pull_on_shift = 1;
constexpr double pull_on_slope = 8;
constexpr int fitting_steps = 40;

double log_odds(double rate) {
    const double held = least_bot_rate + (1 - 2 * least_bot_rate) * rate;
    return std::log(held / (1 - held));
}

double players_rate(const PlayedLevel& level) {
    return static_cast<double>(level.wins) / level.games;
}

double weight_of(const PlayedLevel& level) {
    return 1 / (1.0 / level.games + 1 / most_games_weighed);
}

/// Logistic regression. Each step is Newton's with the greatest curvature that there can be, so none overshoots.
Likeness fit_line(std::span<const PlayedLevel> levels, std::size_t rung) {
    double weights = pull_on_shift;
    double weighted = 0;
    double squares = pull_on_slope;
    for (const PlayedLevel& level : levels) {
        const double x = log_odds(level.bots[rung]);
        weights += weight_of(level) / 4;
        weighted += weight_of(level) / 4 * x;
        squares += weight_of(level) / 4 * x * x;
    }
    const double determinant = weights * squares - weighted * weighted;
    Likeness line{rung};
    for (int step = 0; step < fitting_steps; ++step) {
        double by_shift = -pull_on_shift * line.shift;
        double by_slope = -pull_on_slope * (line.slope - 1);
        for (const PlayedLevel& level : levels) {
            const double miss = weight_of(level) * (players_rate(level) - line.players_win_rate(level.bots[rung]));
            by_shift += miss;
            by_slope += miss * log_odds(level.bots[rung]);
        }
        line.shift += (squares * by_shift - weighted * by_slope) / determinant;
        line.slope += (weights * by_slope - weighted * by_shift) / determinant;
    }
    return line;
}

/// What `fit_line` makes small.
double misfit_of(const Likeness& line, std::span<const PlayedLevel> levels) {
    double misfit = (pull_on_shift * line.shift * line.shift + pull_on_slope * (line.slope - 1) * (line.slope - 1)) / 2;
    for (const PlayedLevel& level : levels) {
        const double predicted = line.players_win_rate(level.bots[line.rung]);
        const double seen = players_rate(level);
        misfit -= weight_of(level) * (seen * std::log(predicted) + (1 - seen) * std::log(1 - predicted));
    }
    return misfit;
}

}  // namespace

double skilled_win_rate(const LevelFile& file, int skill, int games) {
    const std::vector<Trial> trials = play_trials(file, Bot::greedy, games, {.skill = skill, .plays_on = false});
    return static_cast<double>(std::ranges::count_if(trials, &Trial::won)) / games;
}

SkillRates rate_skills(const LevelFile& file, int games) {
    SkillRates rates{};
    std::ranges::transform(tried_skills, rates.begin(),
                           [&](int skill) { return skilled_win_rate(file, skill, games); });
    return rates;
}

double Likeness::players_win_rate(double bots) const {
    return 1 / (1 + std::exp(-shift - slope * log_odds(bots)));
}

Likeness fit_likeness(std::span<const PlayedLevel> levels) {
    std::array<Likeness, tried_skills.size()> lines;
    for (std::size_t rung = 0; rung < lines.size(); ++rung) lines[rung] = fit_line(levels, rung);
    return std::ranges::min(lines, {}, [&](const Likeness& line) { return misfit_of(line, levels); });
}

double error_when_left_out(std::span<const PlayedLevel> levels) {
    double total = 0;
    for (std::size_t out = 0; out < levels.size(); ++out) {
        std::vector<PlayedLevel> others(levels.begin(), levels.end());
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(out));
        const Likeness line = fit_likeness(others);
        total += std::abs(line.players_win_rate(levels[out].bots[line.rung]) - players_rate(levels[out]));
    }
    return total / static_cast<double>(levels.size());
}

}  // namespace match3::tools
