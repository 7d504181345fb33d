#pragma once

// The ways along which blocks fall. They follow from a level's holes and terrain, and never change.

#include <vector>

#include "match3/model/grid.hpp"
#include "match3/model/terrain.hpp"
#include "match3/rules/cell_set.hpp"

namespace match3 {

/// A chain of cells, each of which a block falls to from the one before. With no terrain, it is a column.
struct Chute {
    struct Link {
        Position at;
        /// How many portals lie before it.
        int portals = 0;
    };

    /// From the first cell to the last, without holes.
    std::vector<Link> links;
    CellSet cells;
    /// The first cell's, which names the stream and the listed refills of its new pieces.
    int lane = 0;
    /// Whether new pieces enter at its first cell.
    bool fed = false;
    /// The place of that cell in `Terrain::spawners`, or -1.
    int spawner = -1;
};

/// A terrain's walls, for whole sets of cells at once.
class Walls {
public:
    Walls() = default;
    explicit Walls(const std::vector<Wall>& walls);

    /// The cells with a wall on that side.
    [[nodiscard]] CellSet on_side(Direction side) const {
        if (is_sideways(side)) return side == Direction::left ? right_.right() : right_;
        return side == Direction::up ? below_.down() : below_;
    }
    /// Every cell one step to that side, unless a wall is in the way.
    [[nodiscard]] CellSet pass(CellSet cells, Direction side) const { return (cells - on_side(side)).toward(side); }
    /// The cells beside these, with no wall between.
    [[nodiscard]] CellSet beside(CellSet cells) const {
        return (cells - right_).right() | (cells.left() - right_) | (cells - below_).down() | (cells.up() - below_);
    }

private:
    CellSet right_;
    CellSet below_;
};

/// In the order in which they are dropped. Every cell of the terrain must be on the board, and none the start or the
/// end of two portals. The cells of a loop of portals are in no chute.
[[nodiscard]] std::vector<Chute> find_chutes(const Grid& board, const Terrain& terrain);

constexpr Direction to_higher_lane(Direction direction) {
    return is_sideways(direction) ? Direction::down : Direction::right;
}

/// 0 at the edge of the board where a lane starts.
[[nodiscard]] int depth_of(Position at, Direction direction, int width, int height);

}  // namespace match3
