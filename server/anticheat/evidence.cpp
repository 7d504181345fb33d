#include "server/anticheat/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "server/anticheat/sentences.hpp"

namespace match3::anticheat {
namespace {

// The cheats that the ratios suppose: each has closed this much of the gap between the honest share and always.
constexpr std::array<double, 4> boldness{0.1, 0.35, 0.65, 0.95};
// Moves in one game are not independent: a level may make its best swaps obvious. So no game adds more than this.
constexpr double max_strength_per_game = 2;
// Under this, the run that gave a strength is chance, and all the games tell a reader more.
constexpr double least_strength_of_note = 1;

constexpr std::array<Signal, measure_count> signal_of{Signal::engine_help, Signal::engine_help, Signal::foresight,
                                                      Signal::automation,  Signal::automation,  Signal::win_trading};

double honest_share_of(Measure measure, const Thresholds& thresholds) {
    switch (measure) {
        case Measure::best_wave:
        case Measure::best_cascade: return thresholds.honest_best_percent / 100.0;
        case Measure::lucky: return 1.0 / (redraws + 1);
        case Measure::hasty: return thresholds.honest_hasty_percent / 100.0;
        case Measure::even: return thresholds.honest_even_percent / 100.0;
        case Measure::thrown: break;
    }
    return thresholds.honest_thrown_percent / 100.0;
}

/// A signal takes the highest of several ratios, and so each has only its share of the chance of a false flag. Pairs
/// need no such share, since a game belongs to just one.
double price_of_choosing(Measure measure) {
    const auto measures = std::count(signal_of.begin(), signal_of.end(), signal_of[static_cast<int>(measure)]);
    return std::log10(static_cast<double>(boldness.size() * measures));
}

}  // namespace

std::string_view name(Signal signal) {
    return std::array{"engine_help", "foresight", "automation", "win_trading"}[static_cast<int>(signal) - 1];
}

Evidence::Track::Track(Measure measure, const Thresholds& thresholds)
    : measure_(measure), honest_share_(honest_share_of(measure, thresholds)) {
    for (std::size_t i = 0; i < ratios_.size(); ++i) {
        ratios_[i].for_hit = std::log10(1 + boldness[i] * (1 - honest_share_) / honest_share_);
        ratios_[i].for_miss = std::log10(1 - boldness[i]);
    }
}

void Evidence::Track::add(int game, Count count) {
    if (count.chances == 0) return;
    for (Ratio& ratio : ratios_) {
        if (ratio.sum == 0) ratio.start = points_.size();
        const double step = count.hits * ratio.for_hit + (count.chances - count.hits) * ratio.for_miss;
        ratio.sum = std::max(ratio.sum + std::min(step, max_strength_per_game), 0.0);
    }
    points_.push_back({game, count, std::max(highest().sum - price_of_choosing(measure_), 0.0)});
    hits_ += count.hits;
}

const Evidence::Track::Ratio& Evidence::Track::highest() const {
    return *std::max_element(ratios_.begin(), ratios_.end(), [](auto& a, auto& b) { return a.sum < b.sum; });
}

Explanation Evidence::Track::explain() const {
    Totals totals;
    for (std::size_t i = strength() < least_strength_of_note ? 0 : highest().start; i < points_.size(); ++i) {
        ++totals.games;
        totals.hits += points_[i].count.hits;
        totals.chances += points_[i].count.chances;
        totals.detail += points_[i].count.detail;
    }
    return {sentence(measure_, totals, honest_share_), label(measure_), honest_share_, points_};
}

Evidence::Evidence(const Thresholds& thresholds) : thresholds_(thresholds) {
    for (int measure = 0; measure < measure_count; ++measure) {
        tracks_.emplace_back(static_cast<Measure>(measure), thresholds);
    }
}

void Evidence::add(const Finding& finding) {
    for (int measure = 0; measure < measure_count; ++measure) {
        const Count count = finding.counts[measure];
        if (static_cast<Measure>(measure) != Measure::thrown) {
            tracks_[measure].add(games_, count);
        } else if (count.chances != 0) {
            pairs_.try_emplace(finding.opponent, tracks_[measure]).first->second.add(games_, count);
        }
    }
    ++games_;
}

Evidence::Strongest Evidence::strongest(Signal signal) const {
    const auto first = std::find(signal_of.begin(), signal_of.end(), signal) - signal_of.begin();
    Strongest found{&tracks_[first]};
    for (auto measure = first + 1; measure < measure_count; ++measure) {
        if (signal_of[measure] == signal && tracks_[measure].rank() > found.track->rank()) found = {&tracks_[measure]};
    }
    if (signal != Signal::win_trading) return found;
    for (const auto& [opponent, track] : pairs_) {
        if (track.rank() > found.track->rank()) found = {&track, opponent};
    }
    return found;
}

Explanation Evidence::explain(Signal signal) const {
    const auto [track, opponent] = strongest(signal);
    Explanation explanation = track->explain();
    explanation.opponent = opponent;
    return explanation;
}

}  // namespace match3::anticheat
