#pragma once

#include "play/mirror.hpp"
#include "view/timeline.hpp"

namespace match3::client {

/// What a cell's block is like. One with no block has no traits at all.
[[nodiscard]] const match3_profile& traits_of(const Mirror& mirror, Cell cell);
[[nodiscard]] bool is_special(const match3_profile& traits);

/// Plays a wave's shots one from another: adds their light and sound to the timeline, and gives each cell the time at
/// which something reaches it. A chain that would take longer than `limit` is sped up. Returns the last such time.
match3_time fire_shots(Step& wave, const Mirror& mirror, match3_time limit, Timeline& timeline);

}  // namespace match3::client
