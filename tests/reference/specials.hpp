#pragma once

#include <optional>

#include "tests/reference/field.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

/// The special that a group earns, judged before it is cleared. `swapped` is empty after the first wave.
[[nodiscard]] std::optional<Placement> special_for(const Field& field, Group group, const Cells& swapped, Seen& seen);

}  // namespace match3::reference
