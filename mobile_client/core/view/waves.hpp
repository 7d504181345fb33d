#pragma once

#include "play/mirror.hpp"
#include "view/timeline.hpp"

namespace match3::client {

/// Where a wave stands in its move.
struct WavePlace {
    /// From 1.
    std::uint32_t number = 1;
    /// Given with the first.
    std::optional<Swap> swap;
    bool in_finale = false;
};

/// Adds a wave's step, with all that bursts, falls and is counted in it. Returns the extra moves that its blocks gave.
std::int64_t add_wave(match3_time now, const Wave& wave, const WavePlace& place, const Mirror& mirror,
                      Timeline& timeline);

}  // namespace match3::client
