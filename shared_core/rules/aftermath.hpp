#pragma once

#include "match3/model/diff.hpp"
#include "match3/rules/table.hpp"

namespace match3 {

struct Aftermath {
    /// A countdown reached 0.
    bool counted_down = false;
};

/// What the board does by itself after a move: countdowns go down, and a growth spreads. `diff` may be null.
Aftermath run_aftermath(const Level& level, Table& table, bool cleared_growth, Diff* diff);

}  // namespace match3
