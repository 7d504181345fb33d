#pragma once

// Adds findings up over a player's games.
//
// For each measure, a few likelihood ratios set "a cheat, who does it this much more often" against "the most
// suspicious honest player". Each starts afresh whenever it falls under 1 (a CUSUM), so that an honest past hides
// nothing. For an honest player each ratio is a supermartingale from each start, and by Ville's inequality ever reaches
// 10^N with a chance of 10^-N at most. So looking after every game costs no more than one such chance for each game.

#include <map>
#include <vector>

#include "server/anticheat/finding.hpp"
#include "server/anticheat/thresholds.hpp"

namespace match3::anticheat {

/// Evidence rests on this many of a player's latest games.
inline constexpr int max_weighed_games = 200;

/// What one game added to a measure.
struct Point {
    /// Its place among the findings that were added, from 0.
    int game = 0;
    Count count;
    double strength = 0;
};

/// A signal's strongest measure, for people to read.
struct Explanation {
    std::string sentence;
    std::string_view measure;
    double honest_share = 0;
    std::vector<Point> points;
    std::optional<PlayerId> opponent;
};

class Evidence {
public:
    explicit Evidence(const Thresholds& thresholds);

    /// In the order in which the games ended.
    void add(const Finding& finding);

    /// The likelihood ratio as a power of ten, and never under 0.
    [[nodiscard]] double strength(Signal signal) const { return strongest(signal).track->strength(); }
    [[nodiscard]] bool flags(Signal signal) const { return strength(signal) >= thresholds_.of(signal); }
    [[nodiscard]] Explanation explain(Signal signal) const;

private:
    /// One measure over the games.
    class Track {
    public:
        Track(Measure measure, const Thresholds& thresholds);

        void add(int game, Count count);
        [[nodiscard]] double strength() const { return points_.empty() ? 0 : points_.back().strength; }
        /// For choosing between tracks: of two with no strength, the one that has more to show.
        [[nodiscard]] std::pair<double, int> rank() const { return {strength(), hits_ + int{!points_.empty()}}; }
        [[nodiscard]] Explanation explain() const;

    private:
        struct Ratio {
            // All three are powers of ten.
            double for_hit = 0;
            double for_miss = 0;
            double sum = 0;
            /// The point at which it last started.
            std::size_t start = 0;
        };

        [[nodiscard]] const Ratio& highest() const;

        Measure measure_;
        double honest_share_;
        std::array<Ratio, 4> ratios_;
        std::vector<Point> points_;
        int hits_ = 0;
    };

    struct Strongest {
        const Track* track;
        std::optional<PlayerId> opponent;
    };
    [[nodiscard]] Strongest strongest(Signal signal) const;

    Thresholds thresholds_;
    int games_ = 0;
    /// By measure. That of thrown games stays empty, since each pair has its own.
    std::vector<Track> tracks_;
    std::map<PlayerId, Track> pairs_;
};

}  // namespace match3::anticheat
