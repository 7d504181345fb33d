#pragma once

#include <optional>

#include "match3/rules/game.hpp"

namespace match3 {

/// Why the board refuses the swap, if it does.
[[nodiscard]] std::optional<Refusal> refuse(const Table& table, Swap swap);

struct Cascade {
    int waves = 0;
    std::uint64_t points = 0;
    /// False if the wave limit left a match standing.
    bool settled = true;
};

/// Makes a legal swap and runs its waves. `diff` may be null, and then nothing is allocated.
Cascade resolve(const Level& level, Table& table, Swap swap, Diff* diff);

}  // namespace match3
