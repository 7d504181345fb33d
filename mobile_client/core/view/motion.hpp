// Points, sprites and easing curves. Each curve maps 0 to 0 and 1 to 1, unless it says otherwise.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "match3/client.h"
#include "match3/model/grid.hpp"
#include "match3/model/terrain.hpp"

namespace match3::client {

inline constexpr float pi = 3.14159265F;

/// In cells from the board's top left corner.
struct Point {
    float x = 0;
    float y = 0;

    friend bool operator==(Point, Point) = default;
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
};

inline float length(Point offset) {
    return std::sqrt(offset.x * offset.x + offset.y * offset.y);
}

inline Point center(Position at) {
    return {static_cast<float>(at.x) + 0.5F, static_cast<float>(at.y) + 0.5F};
}

/// One cell's length in a direction.
inline Point along(Direction direction) {
    return center(step({}, direction)) - center({});
}

inline float heading(Point offset) {
    return std::atan2(offset.y, offset.x);
}

inline Point towards(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

inline Point middle_of(const Grid& grid) {
    return {static_cast<float>(grid.width()) / 2, static_cast<float>(grid.height()) / 2};
}

inline Point between(Point from, Point to, float part) {
    return from + (to - from) * part;
}

using Sprites = std::vector<match3_sprite>;

inline match3_sprite sprite(std::uint32_t kind, Point at, float size = 1, std::uint32_t block = no_block) {
    return {.kind = kind, .block = block, .x = at.x, .y = at.y, .width = size, .height = size, .opacity = 1};
}

inline match3_time scaled(match3_time duration, float factor) {
    return static_cast<match3_time>(static_cast<float>(duration) * factor);
}

/// How far `now` is through a stretch of time, from 0 to 1.
inline float progress(match3_time now, match3_time start, match3_time duration) {
    if (duration <= 0) return now >= start ? 1 : 0;
    return static_cast<float>(std::clamp<match3_time>(now - start, 0, duration)) / static_cast<float>(duration);
}

inline float ease_in(float t) {
    return t * t;
}

inline float ease_out(float t) {
    return 1 - (1 - t) * (1 - t) * (1 - t);
}

inline float ease_in_out(float t) {
    return t * t * (3 - 2 * t);
}

/// Overshoots by a tenth, and comes back.
inline float ease_out_back(float t) {
    constexpr float overshoot = 1.7F;
    const float left = t - 1;
    return 1 + left * left * ((overshoot + 1) * left + overshoot);
}

/// From 0 up to 1, and back to 0.
inline float hump(float t) {
    return 4 * t * (1 - t);
}

/// Swings to both sides of 0, less each time.
inline float wobble(float t, float swings) {
    return std::sin(2 * pi * swings * t) * (1 - t);
}

}  // namespace match3::client
