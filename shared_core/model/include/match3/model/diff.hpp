#pragma once

#include <cstdint>
#include <optional>
#include <variant>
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

/// One thing that a special, a combination or a booster did. It only says what to show.
struct Shot {
    Position at;
    /// The cells that it hit, the color that it took, or where a flyer landed.
    std::variant<Area, Color, Position> what;

    friend bool operator==(const Shot&, const Shot&) = default;
};

/// A step on a block's way that is not straight: a diagonal one, or one through a portal.
struct Slide {
    Position rests_at;
    Movement step;

    friend bool operator==(Slide, Slide) = default;
};

/// One step of a move. Its first five lists take effect in the order in which they stand here.
struct Wave {
    std::vector<Position> cleared;   ///< in reading order
    std::vector<Placement> changed;  ///< cells altered in place, such as a crate that lost a layer
    std::vector<Placement> made;     ///< new specials, and what generators put on the board
    std::vector<Movement> moved;     ///< all at once, so they may form cycles
    std::vector<Placement> entered;  ///< new pieces, in the order in which they enter
    std::uint32_t points = 0;
    std::vector<Shot> shots;               ///< in the order of firing
    std::vector<Slide> slides;             ///< each block's in order
    std::vector<std::uint32_t> collected;  ///< for each of the goal's targets, unless all are 0
    /// For each of `entered`, the cell in which it came onto the board. Empty if all came from above their columns.
    std::vector<Position> sources;
    /// From a generator's top left cell to where its piece is `made`, or to itself if that goes to the goal.
    std::vector<Movement> emitted;
    /// The treasures that came free, by their places in `Terrain::treasures`, from 0.
    std::vector<std::uint32_t> found;

    /// Leaves the lists their memory.
    void clear();

    friend bool operator==(const Wave&, const Wave&) = default;
};

/// All that an input did to a board: enough to animate it without knowing any rule.
struct Diff {
    std::optional<Swap> swap;
    std::vector<Wave> waves;
    /// Countdowns that went down, a piece that a growth took, a floor that spread, or starting specials.
    std::optional<Wave> aftermath;
    std::optional<Wave> shuffle;
    /// Points for the moves left over.
    std::uint32_t bonus = 0;
    /// It comes right after `waves`. Its first wave only turns a piece into a special for each move left.
    std::vector<Wave> finale;

    friend bool operator==(const Diff&, const Diff&) = default;
};

/// Each of these returns false, with the grid partly changed, if it meets a cell outside the grid or finds no block
/// to clear or move. A mirror that gets false has drifted.
[[nodiscard]] bool apply(Grid& grid, Swap swap);
[[nodiscard]] bool apply(Grid& grid, const Wave& wave);
[[nodiscard]] bool apply(Grid& grid, const Diff& diff);

}  // namespace match3
