#include "server/tuning/comparison.hpp"

#include <algorithm>
#include <cmath>

namespace match3::server::tuning {
namespace {

// The intervals are at their narrowest, beside ordinary ones, at about ten times this many players an arm.
constexpr double mixture_players = 100;
constexpr double split_alarm_odds = 1'000;
// How near the shares a faulty split is expected to be, as if that many players had been seen.
constexpr double split_prior_players = 100;

/// The squared distances from the mean. One more is added, so that an arm whose players have all done the same so far
/// is not taken to have no variance.
double scatter(const Sample& sample) {
    return std::max(sample.squares - sample.sum * sample.mean(), 0.0) + 1;
}

Difference difference_from(const Sample& control, const Sample& arm, double error) {
    Difference found{control.players != 0 && arm.players != 0 ? arm.mean() - control.mean() : 0};
    if (std::min(control.players, arm.players) < least_players_to_compare) return found;

    const auto m = static_cast<double>(control.players);
    const auto n = static_cast<double>(arm.players);
    // A small arm may not have met its big spenders yet. The variance of both arms together guards against that.
    const double apart = scatter(control) / (m - 1) / m + scatter(arm) / (n - 1) / n;
    const double pooled = (scatter(control) + scatter(arm)) / (m + n - 2) * (1 / m + 1 / n);
    const double grown = 2 / (1 / m + 1 / n) / mixture_players;
    const double reach = std::sqrt(std::max(apart, pooled) * (1 + 1 / grown) * std::log((1 + grown) / (error * error)));

    found.low = found.value - reach;
    found.high = found.value + reach;
    found.comparison = found.low > 0 ? Comparison::higher : found.high < 0 ? Comparison::lower : Comparison::too_early;
    return found;
}

/// std::lgamma writes to a global, and reports are made on several threads.
double log_gamma(double value) {
    int sign = 0;
    return lgamma_r(value, &sign);
}

}  // namespace

void Sample::add(double value, std::int64_t count) {
    players += count;
    sum += value * static_cast<double>(count);
    squares += value * value * static_cast<double>(count);
}

double Sample::mean() const {
    return players != 0 ? sum / static_cast<double>(players) : 0;
}

// The main measure gets half of the chance of error, and the others share the rest. Each shares its part among the
// arms.
std::vector<std::vector<Difference>> compare_arms(std::span<const std::vector<Sample>> measures) {
    std::vector<std::vector<Difference>> differences;
    for (const std::vector<Sample>& arms : measures) {
        const std::size_t sharing = (differences.empty() ? 1 : measures.size() - 1) * (arms.size() - 1);
        std::vector<Difference>& row = differences.emplace_back();
        for (std::size_t arm = 1; arm < arms.size(); ++arm)
            row.push_back(difference_from(arms[0], arms[arm], chance_of_error / 2 / static_cast<double>(sharing)));
    }
    return differences;
}

// The odds of the counts under unknown shares (a Dirichlet mixture) against the stated ones. Under the stated ones that
// is a martingale with mean 1, so it ever reaches k with a chance of 1/k at most.
bool split_is_off(std::span<const ArmSize> arms) {
    double all_shares = 0;
    double all_players = 0;
    for (const ArmSize& arm : arms) {
        all_shares += static_cast<double>(arm.share);
        all_players += static_cast<double>(arm.players);
    }
    double log_odds = log_gamma(split_prior_players) - log_gamma(split_prior_players + all_players);
    for (const ArmSize& arm : arms) {
        const double share = static_cast<double>(arm.share) / all_shares;
        const double prior = split_prior_players * share;
        const auto players = static_cast<double>(arm.players);
        log_odds += log_gamma(prior + players) - log_gamma(prior) - players * std::log(share);
    }
    return log_odds >= std::log(split_alarm_odds);
}

}  // namespace match3::server::tuning
