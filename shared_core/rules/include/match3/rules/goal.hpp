#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "match3/rules/profile.hpp"

namespace match3 {

// What fits above the board on a phone.
inline constexpr int max_targets = 6;
inline constexpr std::uint32_t max_target_count = 9'999;
inline constexpr std::uint32_t max_move_bonus = 10'000;
inline constexpr int max_stars = 3;

/// A number of things to clear.
struct Target {
    struct Jelly {
        friend bool operator==(Jelly, Jelly) = default;
    };

    /// Blocks of a color, of one profile or with a behavior; or layers of jelly.
    std::variant<Color, BlockId, Behavior, Jelly> what;
    std::uint32_t count = 0;

    friend bool operator==(const Target&, const Target&) = default;
};

/// A number for each of a goal's targets, and 0 beyond them.
using TargetCounts = std::array<std::uint16_t, max_targets>;

/// What a level asks for.
struct Goal {
    std::uint32_t score = 0;  ///< 0: none
    /// With any of these, the game is won as soon as they and the score are all met.
    std::vector<Target> targets;
    /// The score for each star, or nothing at all.
    std::vector<std::uint32_t> stars;
    /// Points for each move left when the targets are met.
    std::uint32_t move_bonus = 0;

    friend bool operator==(const Goal&, const Goal&) = default;
};

}  // namespace match3
