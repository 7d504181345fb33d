#pragma once

#include "resolver.hpp"

namespace match3 {

struct Aftermath {
    /// A countdown reached 0.
    bool counted_down = false;
};

/// What the board does by itself after a move: countdowns go down, and growths and floors spread unless the move's
/// `cascade` has set them back. `diff` may be null.
Aftermath run_aftermath(const Level& level, Table& table, const Cascade& cascade, Diff* diff);

}  // namespace match3
