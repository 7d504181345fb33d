#pragma once

// What the board has left to do for a target.

#include "tests/reference/field.hpp"

namespace match3::reference {

[[nodiscard]] constexpr bool has_kind(std::uint8_t kinds, int kind) {
    return (kinds >> kind & 1) != 0;
}

[[nodiscard]] Cells cells_over(Treasure treasure);
[[nodiscard]] bool is_buried(const Field& field, Treasure treasure);
[[nodiscard]] int buried_treasures(const Field& field);

/// Whether the cell's floor or cover serves a target that does not count blocks.
[[nodiscard]] bool marks_serve(const Field& field, Position at, const Target& target);

/// What an *all* target is set to.
[[nodiscard]] int left_on_board(const Field& field, const Target& target);

}  // namespace match3::reference
