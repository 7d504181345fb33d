#pragma once

// Comparing an experiment's arms, in a way that may be looked at as often as anybody likes.
//
// An ordinary 95% interval is wrong once in twenty looks, so whoever looks daily and stops at the first difference is
// fooled far more often than that. These intervals are a confidence sequence (Robbins's normal mixture, with the
// variance estimated): they hold at all looks together.

#include <cstdint>
#include <span>
#include <vector>

namespace match3::server::tuning {

/// The chance that any interval of a report ever misses its true difference.
inline constexpr double chance_of_error = 0.05;
/// In each of two arms. With fewer, a mean is too far from normal, and a variance too uncertain.
inline constexpr std::int64_t least_players_to_compare = 50;

/// One measure in one arm, with one value for each player.
struct Sample {
    std::int64_t players = 0;
    double sum = 0;
    double squares = 0;

    void add(double value, std::int64_t count = 1);
    /// 0 with no players.
    [[nodiscard]] double mean() const;
};

/// Numbered as in the schema.
enum class Comparison : std::uint8_t { too_few_players = 1, too_early, higher, lower };

/// An arm's mean, less the control's.
struct Difference {
    double value = 0;
    double low = 0;
    double high = 0;
    Comparison comparison = Comparison::too_few_players;

    [[nodiscard]] bool is_found() const { return comparison == Comparison::higher || comparison == Comparison::lower; }
};

/// Each measure has a sample for each arm, the control's first, and gets a difference for each of the others. The first
/// measure is the main one, and has the narrowest intervals.
[[nodiscard]] std::vector<std::vector<Difference>> compare_arms(std::span<const std::vector<Sample>> measures);

struct ArmSize {
    std::int64_t share = 0;
    std::int64_t players = 0;
};

/// Whether the players are further from the shares than chance explains. For a fair split, the chance that this is
/// ever true is at most 1 in 1,000.
[[nodiscard]] bool split_is_off(std::span<const ArmSize> arms);

}  // namespace match3::server::tuning
