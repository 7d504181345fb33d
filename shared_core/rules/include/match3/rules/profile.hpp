#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "match3/model/cell.hpp"

namespace match3 {

inline constexpr int min_colors = 3;
inline constexpr int max_colors = 8;

/// What a block does beyond matching. The values are those of the schema.
enum class Behavior : std::uint8_t { none, line, blast, bomb, flyer, growth, countdown, ingredient };

/// The enumerator's own name.
[[nodiscard]] std::string_view name(Behavior behavior);

/// Whether a block with it fires when it is hit, and combines.
constexpr bool is_special(Behavior behavior) {
    return behavior >= Behavior::line && behavior <= Behavior::flyer;
}

/// A kind of block. The rules ask a profile, never a block's name.
struct Profile {
    std::string token;
    /// A block matches exactly when it has a color.
    Color color = Color::none;
    bool swaps = true;
    bool falls = true;
    std::uint32_t points = 10;
    /// The ordinary piece of its color: refills draw it, and a shuffle moves it.
    bool plain = false;
    bool indestructible = false;
    /// The most hits that it can take to clear. A block with layers is also hit by a match beside it.
    std::uint32_t layers = 0;
    Behavior behavior = Behavior::none;
    /// What it hits when it fires.
    std::vector<Area> areas;

    // What it gives when it is cleared.
    /// Multiplies the points of its wave; 0: it does not.
    std::uint32_t multiplier = 0;
    std::uint32_t extra_moves = 0;
    std::uint32_t extra_seconds = 0;
    /// Points taken from each opponent.
    std::uint32_t attack = 0;

    [[nodiscard]] bool special() const { return is_special(behavior) || !areas.empty(); }
    [[nodiscard]] bool has_effects() const { return (multiplier | extra_moves | extra_seconds | attack) != 0; }

    friend bool operator==(const Profile&, const Profile&) = default;
};

}  // namespace match3
