#pragma once

// How hard a level is, from many games by bots.

#include <functional>
#include <span>
#include <vector>

#include "match3/level_file/level_file.hpp"
#include "tools/rating/trial.hpp"

namespace match3::tools {

struct Interval {
    double low = 0;
    double high = 0;
};

/// How often one part of a goal was not met.
struct Shortfall {
    /// The lost games in which some of it was left.
    int games = 0;
    /// How much was left, in all of those together.
    std::uint64_t left = 0;

    void add(std::uint32_t missing) {
        games += missing != 0 ? 1 : 0;
        left += missing;
    }
    [[nodiscard]] double mean_left() const { return games != 0 ? static_cast<double>(left) / games : 0; }
};

/// One bot's games of one level.
class Results {
public:
    /// There must be at least one trial.
    Results(Bot bot, std::span<const Trial> trials, double cpu_seconds);

    [[nodiscard]] Bot bot() const { return bot_; }
    [[nodiscard]] int games() const { return static_cast<int>(scores_.size()); }
    [[nodiscard]] int cut_short() const { return cut_short_; }
    [[nodiscard]] double games_per_cpu_second() const { return games() / cpu_seconds_; }

    [[nodiscard]] double win_rate() const { return static_cast<double>(winning_scores_.size()) / games(); }
    /// Wilson's 95% interval for the win rate.
    [[nodiscard]] Interval interval() const;
    /// The share of the games that met the goal within this many moves.
    [[nodiscard]] double win_rate_with(std::uint32_t moves) const;
    /// The smallest move limit at which that is at least `share`.
    [[nodiscard]] std::optional<std::uint32_t> moves_for(double share) const;

    /// How many games were lost in this way. With those won, they add up to all.
    [[nodiscard]] int lost(Loss loss) const { return losses_[static_cast<std::size_t>(loss)]; }
    [[nodiscard]] const Shortfall& short_of_score() const { return short_of_score_; }
    /// By the target's place in the goal.
    [[nodiscard]] const Shortfall& short_of_target(std::size_t place) const { return short_of_targets_[place]; }

    /// The score that this share of all games, or of those won, did not exceed.
    [[nodiscard]] std::uint32_t score_at(double share) const;
    [[nodiscard]] std::optional<std::uint32_t> winning_score_at(double share) const;

private:
    Bot bot_;
    double cpu_seconds_;
    int cut_short_ = 0;
    std::array<int, all_losses.size()> losses_{};
    Shortfall short_of_score_;
    std::array<Shortfall, max_targets> short_of_targets_{};
    // Each in rising order.
    std::vector<std::uint32_t> scores_;
    std::vector<std::uint32_t> winning_scores_;
    std::vector<std::uint32_t> moves_needed_;
};

using Stars = std::array<std::uint32_t, max_stars>;

struct Rating {
    LevelFile file;
    /// From the weakest bot to the strongest.
    std::vector<Results> results;
    /// The `stars_for_own_moves` that the level has with the suggested moves, or as it is if none are suggested.
    std::optional<Stars> suggested_stars;

    [[nodiscard]] const Results* of(Bot bot) const;
    /// Whether the level has a goal, and is not limited by time alone.
    [[nodiscard]] bool depends_on_moves() const;
    /// If so, the limit at which greedy meets the goal in half its games, if there is one.
    [[nodiscard]] std::optional<std::uint32_t> suggested_moves() const;
    [[nodiscard]] bool suggests_other_moves() const;
    /// Marks that nearly all of greedy's wins reach, half of greedy's, and a third of the planner's.
    /// Nothing unless both played and the planner won a game.
    [[nodiscard]] std::optional<Stars> stars_for_own_moves() const;
};

/// Plays games 1 to `games` with each bot, on all cores. The result does not depend on how many there are.
/// `progress` gets the share that is done, on the calling thread.
[[nodiscard]] Rating rate(const LevelFile& file, std::span<const Bot> bots, int games,
                          const std::function<void(double)>& progress = {}, const TrialOptions& options = {});
/// The same for one bot. `progress` gets how many games are done.
[[nodiscard]] std::vector<Trial> play_trials(const LevelFile& file, Bot bot, int games, const TrialOptions& options,
                                             const std::function<void(int)>& progress = {});

}  // namespace match3::tools
