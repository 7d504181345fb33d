#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "match3/model/diff.hpp"
#include "view/falls.hpp"
#include "view/tweens.hpp"

namespace match3::client {

/// What becomes of one cell in a wave. Times count from the wave's start.
struct Fate {
    match3_time hit = 0;
    /// A color bomb turns it into this special before it fires.
    BlockId turns_into = no_block;
    match3_time turns_at = 0;
    /// It slides into the special that its match makes.
    std::optional<Position> joins;
    /// An effect carries it off, so it does not burst.
    bool departs = false;
    /// It gets a new special, or a generator's piece, at `made_at`.
    bool made = false;
    match3_time made_at = 0;
    /// That piece comes flying, and may take the place of one that was not cleared.
    bool thrown = false;
    bool replaced = false;
};

/// One stretch of animation, which takes the board from one resting state to the next.
struct Step {
    enum class Kind : std::uint8_t {
        swap,
        free_swap,
        wave,
        /// Blocks give way to others where they stand.
        change,
        shuffle,
        deal,
        /// Only effects move.
        pause,
    };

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

    // The rest is for waves, and the fates also for changes, where a new block comes at its `hit`, from the cell that
    // it `joins`.
    std::vector<Fate> fates;
    std::vector<Fall> falls;
    match3_time release = 0;
    /// Two specials that circle each other for `windup` before they fire.
    std::optional<Swap> combined;
    match3_time windup = 0;
};

// As parts of the clear tween: blocks swell until they burst, and are gone soon after the rest start to fall.
inline match3_time until_burst(const Tweens& tweens) {
    return tweens[MATCH3_TWEEN_CLEAR].ms * 8 / 19;
}

inline match3_time until_release(const Tweens& tweens) {
    return tweens[MATCH3_TWEEN_CLEAR].ms * 15 / 19;
}

void draw_at_rest(const Grid& grid, const Terrain& terrain, Sprites& sprites);
void draw(const Step& step, const Terrain& terrain, const Tweens& tweens, match3_time now, Sprites& sprites);

}  // namespace match3::client
