#pragma once

#include <cstdint>

#include "view/motion.hpp"

namespace match3::client {

/// A flourish that locks no input and may outlast the step that began it.
struct Effect {
    enum class Kind : std::uint8_t {
        // These bend the block that rests at `at`.
        land,
        shiver,
        flash,
        /// From `to`.
        spring_back,
        // These are sprites of their own.
        sparks,
        /// Grows from `at` as far as `to`.
        beam,
        /// A thin beam.
        bolt,
        /// Grows from `at` until it reaches `to`.
        ring,
        rising_points,
        still_points,
    };

    Kind kind = Kind::land;
    match3_time start = 0;
    Point at;
    Point to;
    BlockId block = no_block;
    std::uint32_t points = 0;

    [[nodiscard]] match3_time end() const;
};

/// The sprite of the block that rests in the middle of a cell, or null.
[[nodiscard]] match3_sprite* block_at(Sprites& sprites, Point cell_center);

/// Draws nothing outside the effect's time. The blocks must be in `sprites` already.
void draw(const Effect& effect, match3_time now, Sprites& sprites);

}  // namespace match3::client
