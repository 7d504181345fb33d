#pragma once

#include <cstdint>
#include <vector>

#include "match3/model/diff.hpp"
#include "view/motion.hpp"

namespace match3::client {

// These three are the rules' settle time, so that a player on a countdown never waits for the server, nor it for them.
inline constexpr match3_time swap_ms = 200;
inline constexpr match3_time wave_ms = 400;
inline constexpr match3_time shuffle_ms = 600;
inline constexpr match3_time deal_ms = 600;
// Within a wave: blocks swell until they burst, and are gone soon after the rest start to fall.
inline constexpr match3_time burst_ms = 80;
inline constexpr match3_time fall_from_ms = 150;
inline constexpr match3_time gone_ms = 190;

/// One stretch of animation, which takes the board from one resting state to the next.
struct Step {
    enum class Kind : std::uint8_t { swap, wave, shuffle, deal };

    Kind kind = Kind::swap;
    match3_time start = 0;
    match3_time duration = 0;
    /// For reduced motion: the blocks that differ fade, whatever the kind.
    bool fades = false;
    Grid before;
    Grid after;
    /// A swap is a wave in which two blocks move, the player's first.
    Wave wave;
    /// The part of a swap that a finger had already done.
    float lead = 0;
};

/// A block's way down in a wave.
struct Fall {
    Point from;
    Position to;
    match3_time lands = 0;
};

/// Those that moved and those that entered, under one gravity.
[[nodiscard]] std::vector<Fall> falls(const Step& wave);

void draw_at_rest(const Grid& grid, Sprites& sprites);
void draw(const Step& step, match3_time now, Sprites& sprites);

}  // namespace match3::client
