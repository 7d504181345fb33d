#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "match3/model/cell.hpp"
#include "match3/model/grid.hpp"

namespace match3 {

/// A cell with its new contents.
struct Placement {
    Position at;
    Cell cell;

    friend bool operator==(Placement, Placement) = default;
};

/// A block that goes from one cell to another.
struct Movement {
    Position from;
    Position to;

    friend bool operator==(Movement, Movement) = default;
};

/// One step of a move. Its lists take effect in the order in which they stand here.
struct Wave {
    std::vector<Position> cleared;   ///< in reading order
    std::vector<Placement> changed;  ///< cells altered in place, such as a crate that lost a layer
    std::vector<Placement> made;     ///< new specials
    std::vector<Movement> moved;     ///< all at once, so they may form cycles
    std::vector<Placement> entered;  ///< new pieces, each column's lowest first
    std::uint32_t points = 0;

    friend bool operator==(const Wave&, const Wave&) = default;
};

/// All that an input did to a board: enough to animate it without knowing any rule.
struct Diff {
    std::optional<Swap> swap;
    std::vector<Wave> waves;
    std::optional<Wave> shuffle;

    friend bool operator==(const Diff&, const Diff&) = default;
};

/// Each of these returns false, with the grid partly changed, if it meets a cell outside the grid or finds no block
/// to clear or move. A mirror that gets false has drifted.
[[nodiscard]] bool apply(Grid& grid, Swap swap);
[[nodiscard]] bool apply(Grid& grid, const Wave& wave);
[[nodiscard]] bool apply(Grid& grid, const Diff& diff);

}  // namespace match3
