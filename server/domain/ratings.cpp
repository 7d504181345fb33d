#include "server/domain/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace match3::server {
namespace {

constexpr Skill newcomer;
// The paper's: from the scale that people read to the one of the formulas, how fast volatility may change, and when
// the search for it stops.
constexpr double scale = 173.7178;
constexpr double tau = 0.5;
constexpr double tolerance = 0.000001;

// A settled rating turns provisional again after about 18 months with no game.
constexpr std::chrono::duration<double> idle_period = std::chrono::days(7);
constexpr double provisional_deviation = 110;
// Losing on purpose and then winning could otherwise pump volatility up without end.
constexpr double max_volatility = 0.1;
// Far enough apart, a win is expected with a probability that rounds to 1, and the formulas divide by 0.
constexpr double min_rating = 100;
constexpr double max_rating = 4000;
// An honest player meets some new guests too.
constexpr std::int64_t undamped_easy_wins = 3;
// By then nothing is left of a gain.
constexpr std::int64_t max_easy_wins = 14;

double square(double x) {
    return x * x;
}

/// Step 5: finds the root by the Illinois algorithm.
double new_volatility(double volatility, double phi, double variance, double delta) {
    const double start = std::log(square(volatility));
    const double known = square(phi) + variance;
    const auto f = [&](double x) {
        const double e = std::exp(x);
        return e * (square(delta) - known - e) / (2 * square(known + e)) - (x - start) / square(tau);
    };
    double a = start;
    double b = start - tau;
    if (square(delta) > known) {
        b = std::log(square(delta) - known);
    } else {
        while (f(b) < 0) b -= tau;
    }
    for (double fa = f(a), fb = f(b); std::abs(b - a) > tolerance;) {
        const double c = a + (a - b) * fa / (fb - fa);
        const double fc = f(c);
        if (fc * fb <= 0) {
            a = b;
            fa = fb;
        } else {
            fa /= 2;
        }
        b = c;
        fb = fc;
    }
    return std::exp(a / 2);
}

}  // namespace

Skill after_period(const Skill& skill, std::span<const RatedGame> games) {
    double information = 0;
    double surprise = 0;
    for (const auto& [opponent, outcome] : games) {
        const double weight = 1 / std::sqrt(1 + 3 * square(opponent.deviation / scale / std::numbers::pi));
        const double expected = 1 / (1 + std::exp(-weight * (skill.rating - opponent.rating) / scale));
        information += square(weight) * expected * (1 - expected);
        surprise += weight * (outcome - expected);
    }
    const double phi = skill.deviation / scale;
    const double volatility = new_volatility(skill.volatility, phi, 1 / information, surprise / information);
    const double new_phi = 1 / std::sqrt(1 / (square(phi) + square(volatility)) + information);
    return {skill.rating + scale * square(new_phi) * surprise, scale * new_phi, volatility};
}

Skill after_game(const Skill& skill, const RatedGame& game) {
    const Skill next = after_period(skill, {&game, 1});
    return {std::clamp(next.rating, min_rating, max_rating), std::min(next.deviation, newcomer.deviation),
            std::min(next.volatility, max_volatility)};
}

int halvings_after(std::int64_t easy_wins) {
    return static_cast<int>(std::max<std::int64_t>(easy_wins + 1 - undamped_easy_wins, 0));
}

std::int64_t easy_wins_after(std::int64_t easy_wins, std::chrono::milliseconds rest) {
    const std::int64_t forgotten = std::max<std::int64_t>(rest / std::chrono::days(1), 0);
    return std::max<std::int64_t>(std::min(easy_wins, max_easy_wins) - forgotten, 0);
}

Skill damped(const Skill& before, const Skill& after, int halvings) {
    const auto part = [halvings](double from, double to) { return std::lerp(from, to, std::ldexp(1.0, -halvings)); };
    return {part(before.rating, after.rating), part(before.deviation, after.deviation), after.volatility};
}

Skill after_rest(const Skill& skill, std::chrono::milliseconds rest) {
    const double periods = std::max(0.0, rest / idle_period);
    const double deviation = std::sqrt(square(skill.deviation) + periods * square(scale * skill.volatility));
    // A void takes its points back exactly, whatever the bounds, so that it can be undone.
    return {std::clamp(skill.rating, min_rating, max_rating), std::min(deviation, newcomer.deviation),
            skill.volatility};
}

Rating rating_of(const Skill& skill) {
    return {static_cast<std::int32_t>(std::lround(skill.rating)), skill.deviation > provisional_deviation};
}

std::int64_t millionths(double value) {
    return std::llround(value * 1e6);
}

double from_millionths(std::int64_t stored) {
    return static_cast<double>(stored) / 1e6;
}

}  // namespace match3::server
