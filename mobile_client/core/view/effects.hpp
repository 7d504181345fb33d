#pragma once

#include <cstdint>

#include "view/tweens.hpp"

namespace match3::client {

/// A flourish that locks no input and may outlast the step that began it.
struct Effect {
    enum class Kind : std::uint8_t {
        // These bend the block that rests at `at`.
        /// `to` is the way that it fell, one cell long.
        land,
        shiver,
        flash,
        pulse,
        /// From `to`.
        spring_back,

        /// Of the whole board, by as much as `to` is from `at`.
        shake,

        // These are sprites of their own.
        /// `value` of them.
        sparks,
        /// Of what `value` says, as a shard's does.
        shards,
        /// These two grow from `at` until they reach `to`.
        ring,
        glow,
        /// An ingredient drops out of the board, the way of `to`, which is one cell long.
        delivery,
        /// The treasure with index `value` rises from `at`. `to` is its size.
        treasure,
        /// A sprite of the kind `caption` shows `value`.
        words,
        still_words,

        // These take `travel` to get from `at` to `to`.
        beam,
        bolt,
        /// Flyers with different values take different ways.
        flyer,
        comet,
        /// A generator's piece.
        thrown,
        /// An arrow that shows which way blocks fall.
        flow,
        hammer,
        /// To the target with index `value`.
        collected,
    };

    Kind kind = Kind::land;
    match3_time start = 0;
    Point at;
    Point to;
    BlockId block = no_block;
    std::uint32_t value = 0;
    match3_time travel = 0;
    std::uint32_t caption = 0;

    [[nodiscard]] match3_time end(const Tweens& tweens) const;
};

/// The sprite of the block that rests in the middle of a cell, or null.
[[nodiscard]] match3_sprite* block_at(Sprites& sprites, Point cell_center);

/// Draws nothing outside the effect's time. The blocks must be in `sprites` already. A shake sets `shake`.
void draw(const Effect& effect, const Tweens& tweens, match3_time now, Sprites& sprites, Point& shake);

}  // namespace match3::client
