#include "tools/rating/rating.hpp"

#include <algorithm>
#include <cmath>

namespace match3::tools {
namespace {

std::uint32_t quantile(const std::vector<std::uint32_t>& sorted, double share) {
    const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(sorted.size())));
    return sorted[std::clamp<std::size_t>(rank, 1, sorted.size()) - 1];
}

/// Down to two significant digits.
std::uint32_t round_down(std::uint32_t score) {
    std::uint32_t unit = 1;
    while (score / unit >= 100) unit *= 10;
    return score / unit * unit;
}

}  // namespace

Results::Results(Bot bot, std::span<const Trial> trials, double cpu_seconds) : bot_(bot), cpu_seconds_(cpu_seconds) {
    for (const Trial& trial : trials) {
        scores_.push_back(trial.score);
        if (trial.won) winning_scores_.push_back(trial.score);
        if (trial.moves_needed) moves_needed_.push_back(*trial.moves_needed);
        cut_short_ += trial.cut_short ? 1 : 0;
        if (trial.won) continue;
        ++losses_[static_cast<std::size_t>(trial.loss)];
        short_of_score_.add(trial.score_left);
        for (std::size_t i = 0; i < short_of_targets_.size(); ++i) short_of_targets_[i].add(trial.targets_left[i]);
    }
    for (auto* numbers : {&scores_, &winning_scores_, &moves_needed_}) std::sort(numbers->begin(), numbers->end());
}

Interval Results::interval() const {
    constexpr double z = 1.959964;
    const double n = games();
    const double p = win_rate();
    const double center = p + z * z / (2 * n);
    const double spread = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n));
    const double scale = 1 + z * z / n;
    return {std::max((center - spread) / scale, 0.0), std::min((center + spread) / scale, 1.0)};
}

double Results::win_rate_with(std::uint32_t moves) const {
    const auto within = std::upper_bound(moves_needed_.begin(), moves_needed_.end(), moves) - moves_needed_.begin();
    return static_cast<double>(within) / games();
}

std::optional<std::uint32_t> Results::moves_for(double share) const {
    const auto wins = std::max<std::size_t>(static_cast<std::size_t>(std::ceil(share * games())), 1);
    return wins <= moves_needed_.size() ? std::optional(moves_needed_[wins - 1]) : std::nullopt;
}

std::uint32_t Results::score_at(double share) const {
    return quantile(scores_, share);
}

std::optional<std::uint32_t> Results::winning_score_at(double share) const {
    return winning_scores_.empty() ? std::nullopt : std::optional(quantile(winning_scores_, share));
}

const Results* Rating::of(Bot bot) const {
    const auto found = std::find_if(results.begin(), results.end(), [&](auto& each) { return each.bot() == bot; });
    return found != results.end() ? &*found : nullptr;
}

bool Rating::depends_on_moves() const {
    const LevelSpec& spec = file.level->spec();
    return (spec.goal.score != 0 || !spec.goal.targets.empty()) && (spec.moves != 0 || spec.seconds == 0);
}

std::optional<std::uint32_t> Rating::suggested_moves() const {
    return of(Bot::greedy) != nullptr && depends_on_moves() ? of(Bot::greedy)->moves_for(0.5) : std::nullopt;
}

bool Rating::suggests_other_moves() const {
    return suggested_moves() && suggested_moves() != file.level->spec().moves;
}

std::optional<Stars> Rating::stars_for_own_moves() const {
    const Results* greedy = of(Bot::greedy);
    const Results* planner = of(Bot::planner);
    if (greedy == nullptr || planner == nullptr || planner->win_rate() == 0) return std::nullopt;
    const Results& ordinary = greedy->win_rate() > 0 ? *greedy : *planner;
    std::array marks{ordinary.winning_score_at(0.05).value_or(0), ordinary.winning_score_at(0.5).value_or(0),
                     planner->winning_score_at(2.0 / 3).value_or(0)};
    const std::uint32_t goal = file.level->spec().goal.score;
    for (std::uint32_t& mark : marks) mark = std::max(round_down(mark), goal);
    if (goal != 0) marks[0] = goal;
    std::sort(marks.begin(), marks.end());
    return marks;
}

}  // namespace match3::tools
