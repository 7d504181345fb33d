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

    /// Cells that lose their last layer of one of these kinds of floor, or get one that spreads with matches.
    struct Floors {
        /// Bit k stands for kind k.
        std::uint8_t kinds = 0;

        friend bool operator==(Floors, Floors) = default;
    };
    /// Cells that lose their last layer of one of these kinds of cover.
    struct Covers {
        /// Bit k stands for kind k.
        std::uint8_t kinds = 0;

        friend bool operator==(Covers, Covers) = default;
    };
    struct Treasures {
        friend bool operator==(Treasures, Treasures) = default;
    };

    /// The first three count blocks, and `Jelly` counts layers.
    std::variant<Color, BlockId, Behavior, Jelly, Floors, Covers, Treasures> what;
    /// 0 with `all`.
    std::uint32_t count = 0;
    /// It stands at what the board has left to do, and so rises when a growth or a floor spreads.
    bool all = false;

    [[nodiscard]] bool counts_blocks() const {
        return std::holds_alternative<Color>(what) || std::holds_alternative<BlockId>(what) ||
               std::holds_alternative<Behavior>(what);
    }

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
