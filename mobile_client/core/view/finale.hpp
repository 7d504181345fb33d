// What follows a move's last wave.
#pragma once

#include "play/mirror.hpp"
#include "view/timeline.hpp"

namespace match3::client {

/// A word for a long cascade or a big clear.
void add_praise(match3_time now, const Diff& diff, Timeline& timeline);

/// Countdowns tick, a growth or a floor spreads, or starting specials appear.
void add_aftermath(match3_time now, const Wave& aftermath, const Mirror& mirror, Timeline& timeline);

/// Turns the moves left into points, one comet at a time. If the diff has a finale, the comets make its specials, which
/// then fire.
void add_bonus(match3_time now, const Diff& diff, const Mirror& mirror, Timeline& timeline);

}  // namespace match3::client
