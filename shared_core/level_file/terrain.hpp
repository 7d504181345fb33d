#pragma once

// What can ever happen on a level's board, however it is played. Each answer errs toward "it can".

#include <string>
#include <vector>

#include "match3/rules/cell_set.hpp"
#include "match3/rules/level.hpp"

namespace match3 {

/// The cells that are no holes, and hold no block that stays where it is for good.
[[nodiscard]] CellSet open_cells(const LevelSpec& spec);

/// In reading order.
[[nodiscard]] std::vector<Position> listed(CellSet cells);

/// Such as "3,0", or "3,0, 4,0 and 5,0". Of many cells, it names the first few.
[[nodiscard]] std::string places(CellSet cells);

class Reach {
public:
    /// Where new pieces first come to lie in a chute.
    struct Entrance {
        Position at;
        const Chute* chute;
    };

    /// The level must outlive it.
    explicit Reach(const Level& level);

    [[nodiscard]] CellSet open() const { return open_; }
    [[nodiscard]] const std::vector<Entrance>& entrances() const { return entrances_; }
    /// The cells that new pieces can fall into, or a generator can fill.
    [[nodiscard]] CellSet refilled() const { return refilled_; }
    /// The cells that can ever hold a block.
    [[nodiscard]] CellSet filled() const { return filled_; }

    /// Whether the level has a special, or a booster that hits cells. Either can get at any cell.
    [[nodiscard]] bool has_shots() const { return has_shots_; }
    /// The cells that can be in a match, or be cleared by color.
    [[nodiscard]] CellSet matched() const { return matched_; }
    /// The cells that touch those.
    [[nodiscard]] CellSet beside_matched() const { return level_.walls().beside(matched_); }

    /// The open cells that a path of open cells, each touching the last, joins to one of `cells`.
    [[nodiscard]] CellSet joined_to(CellSet cells) const;
    /// The cells from which a falling block can get to an exit. With `swaps`, it can also be swapped along.
    [[nodiscard]] CellSet leading_out(bool swaps) const;

private:
    /// Where a block can go in one step of a fall.
    CellSet& steps_from(Position at) { return steps_[at.y * max_board_side + at.x]; }
    [[nodiscard]] CellSet steps_from(Position at) const { return steps_[at.y * max_board_side + at.x]; }
    void follow(const Chute& chute);
    [[nodiscard]] CellSet slides_from(Position at) const;
    [[nodiscard]] CellSet downstream_of(CellSet cells) const;
    [[nodiscard]] CellSet cells_emitted_to() const;

    const Level& level_;
    const LevelSpec& spec_;
    CellSet open_;
    std::array<CellSet, max_cells> steps_{};
    std::vector<Entrance> entrances_;
    CellSet refilled_;
    CellSet filled_;
    CellSet matched_;
    bool has_shots_;
};

}  // namespace match3
