#pragma once

// How much of what a target counts a game can ever clear. Each figure errs toward more.

#include <string>
#include <vector>

#include "terrain.hpp"

namespace match3 {

struct Stock {
    /// Something on the board that would count, if any play could clear it.
    struct Lost {
        CellSet cells;
        std::uint32_t count = 0;
        std::string cause;
    };

    std::uint32_t count = 0;
    bool endless = false;
    /// Whether blocks that would count enter the board, though they cannot be cleared.
    bool enters_in_vain = false;
    std::vector<Lost> lost;

    [[nodiscard]] bool suffices(const Target& target, std::uint32_t left) const {
        return target.all ? lost.empty() : endless || count >= left;
    }
};

/// `board` is the level's as it is drawn, or that of one of its games.
[[nodiscard]] Stock stock_of_blocks(const Level& level, const Reach& reach, const Grid& board, const Target& target);

/// Of jelly, floors, covers or treasures.
[[nodiscard]] Stock stock_of_marks(const Level& level, const Reach& reach, const Grid& board, const Target& target);

/// Whether any play can hit the cover over these cells, which are those of one block.
[[nodiscard]] bool cover_is_in_reach(const Reach& reach, CellSet cells);

/// All the cells of the block that stands here.
[[nodiscard]] CellSet footprint_at(const Level& level, const Grid& board, Position at);

}  // namespace match3
