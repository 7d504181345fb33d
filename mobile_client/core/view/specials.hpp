#pragma once

#include <optional>
#include <vector>

#include "play/mirror.hpp"
#include "view/effects.hpp"
#include "view/steps.hpp"

namespace match3::client {

/// The beams and rings of the specials that a wave clears. `swap` is given for the first wave of a move.
///
/// An update does not say what hit what, and the client has no rules to work it out. So these follow the profiles'
/// areas and the cells that did go, and never point at one that did not.
[[nodiscard]] std::vector<Effect> special_effects(const Step& wave, std::optional<Swap> swap, const Mirror& mirror);

}  // namespace match3::client
