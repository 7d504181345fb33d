#pragma once

#include <array>
#include <cstdint>

#include "view/motion.hpp"

namespace match3::client {

// A longer one would hold up the game.
inline constexpr match3_time max_tween_ms = 5000;
inline constexpr float max_tween_strength = 4;

/// How one kind of motion runs.
struct Tween {
    match3_time ms = 0;
    std::uint32_t easing = MATCH3_EASE_LINEAR;
    float strength = 1;

    [[nodiscard]] float ease(float t) const;
    /// The eased part that is done at `now`.
    [[nodiscard]] float at(match3_time now, match3_time start) const { return ease(progress(now, start, ms)); }
};

/// One for each MATCH3_TWEEN_ constant.
class Tweens {
public:
    Tweens();

    /// Returns false, and changes nothing, if anything is unknown or out of range.
    bool set(std::uint32_t name, Tween tween);
    const Tween& operator[](std::uint32_t name) const { return tweens_[name]; }

private:
    std::array<Tween, MATCH3_TWEEN_HINT + 1> tweens_;
};

}  // namespace match3::client
