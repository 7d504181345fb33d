#pragma once

#include "play/mirror.hpp"
#include "view/timeline.hpp"

namespace match3::client {

/// Adds a wave's step, with all that bursts, falls and is counted in it. `number` counts from 1 within a move, and
/// `swap` is given with the first. Returns the extra moves that its blocks gave.
std::int64_t add_wave(match3_time now, const Wave& wave, std::uint32_t number, std::optional<Swap> swap,
                      const Mirror& mirror, Timeline& timeline);

}  // namespace match3::client
