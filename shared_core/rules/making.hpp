#pragma once

#include <array>
#include <span>

#include "match3/model/diff.hpp"
#include "matches.hpp"

namespace match3 {

/// The specials that one wave's groups leave.
class NewSpecials {
public:
    /// `swapped` holds the cells swapped in this wave, if any.
    void plan(const Level& level, const Board& board, const Matches& matches, CellSet swapped);

    template <class Visit>
    void for_each(Visit visit) const {
        for (int i = 0; i < count_; ++i) visit(Position{plans_[i].x, plans_[i].y}, plans_[i].block);
    }

private:
    /// Without initializers, so that a wave that makes nothing pays nothing.
    struct Plan {
        std::uint8_t x;
        std::uint8_t y;
        BlockId block;
    };

    // A group that makes a special has at least four cells.
    std::array<Plan, max_cells / 4> plans_;
    int count_ = 0;
};

}  // namespace match3
