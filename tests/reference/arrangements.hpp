#pragma once

#include <optional>

#include "tests/reference/draws.hpp"
#include "tests/reference/field.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

/// In the order R G B Y P O C W.
[[nodiscard]] std::vector<Color> colors_of_the_deal(const LevelSpec& level);

/// The level's first profile that is this block in another color, or `no_block`.
[[nodiscard]] BlockId in_color(const LevelSpec& level, Profile block, Color color);

/// The level's board with its random cells colored, if this seed finds a playable one.
[[nodiscard]] std::optional<Field> dealt(const LevelSpec& level, const Seed& seed);

/// A playable board with the plain pieces moved or recolored, if there is one.
[[nodiscard]] std::optional<Field> shuffled(const Field& field, Draws& draws, Seen& seen);

}  // namespace match3::reference
