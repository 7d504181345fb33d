#pragma once

#include <vector>

#include "tests/reference/draws.hpp"
#include "tests/reference/field.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

/// The streams and lists that new pieces come from.
class Supply {
public:
    Supply(const LevelSpec& level, const Seed& seed, Seen& seen);

    /// `spawner` is null where the piece enters from the board's edge.
    Cell new_piece(const Field& field, int lane, const Spawner* spawner = nullptr);

private:
    /// Nothing if there are none, or all are at their limits.
    std::optional<Cell> draw(const Field& field, std::vector<Spawn> spawns, Draws& draws);

    Seen& seen_;
    std::vector<Draws> refills_;
    std::vector<std::vector<Cell>> still_listed_;
};

}  // namespace match3::reference
