#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "match3/model/cell.hpp"

namespace match3 {

inline constexpr int min_colors = 3;
inline constexpr int max_colors = 8;

/// How a special fires and combines.
enum class Behavior : std::uint8_t { none, line, blast, bomb, flyer, growth, countdown, ingredient };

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

    [[nodiscard]] bool special() const { return behavior != Behavior::none || !areas.empty(); }

    friend bool operator==(const Profile&, const Profile&) = default;
};

}  // namespace match3
