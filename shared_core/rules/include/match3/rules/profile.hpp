#pragma once

#include <array>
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

inline constexpr std::array<Behavior, 4> special_behaviors{Behavior::line, Behavior::blast, Behavior::bomb,
                                                           Behavior::flyer};

/// What takes a layer from a block. Boosters count as specials. The values are those of the schema.
enum class HitBy : std::uint8_t { anything, matches, specials };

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

    // The rest needs rules version 2.
    /// A special that fires when it is tapped, or swapped with any block.
    bool taps = false;
    /// Its footprint. It stands in each of those cells, with the same counter and cover.
    int width = 1;
    int height = 1;
    HitBy hit_by = HitBy::anything;
    /// Of the matches beside it, only those of this color hit it.
    Color only_color = Color::none;
    /// A generator gives `emit_count` of this piece whenever it is hit.
    Cell emits;
    std::uint32_t emit_count = 0;
    /// Those pieces go straight to the goal, and not onto the board.
    bool delivers = false;
    /// A generator that loses no layer.
    bool endless = false;

    [[nodiscard]] bool is_large() const { return width != 1 || height != 1; }
    [[nodiscard]] bool is_guarded() const { return hit_by != HitBy::anything || only_color != Color::none; }
    [[nodiscard]] bool is_generator() const { return emit_count != 0; }
    /// Whether its cell can never hold anything else.
    [[nodiscard]] bool is_permanent() const { return (indestructible || endless) && !swaps && !falls; }
    [[nodiscard]] bool special() const { return is_special(behavior) || !areas.empty(); }
    [[nodiscard]] bool has_effects() const { return (multiplier | extra_moves | extra_seconds | attack) != 0; }

    friend bool operator==(const Profile&, const Profile&) = default;
};

}  // namespace match3
