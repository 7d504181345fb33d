#pragma once

// How a goal's targets go down, and how those that ask for all of something follow the board.

#include <array>
#include <cstdint>

#include "match3/model/diff.hpp"
#include "match3/rules/board.hpp"

namespace match3 {

/// For each target, how many of a board's blocks count for it. Each has a byte, so that adding takes no branch.
class TargetTally {
public:
    /// Bit i stands for the target at place i.
    void add(unsigned targets) {
        static_assert(max_targets < 8 && max_cells < 256);
        counts_ += targets * std::uint64_t{0x0002040810204081} & 0x0101010101010101;
    }
    [[nodiscard]] bool empty() const { return counts_ == 0; }
    [[nodiscard]] int operator[](int place) const { return static_cast<int>(counts_ >> 8 * place & 0xff); }

private:
    std::uint64_t counts_ = 0;
};

/// How much of a board may have changed. Each takes in those before it.
enum class Changed : std::uint8_t {
    blocks,
    floors,
    /// A cover came off, or a treasure was found.
    anything,
};

/// What one wave did that a target can count.
struct Harvest {
    /// The cleared blocks.
    TargetTally blocks;
    /// One cell of each generator that worked.
    CellSet generators;
    /// If only blocks did, all that follows is 0.
    Changed changed = Changed::blocks;
    int jelly = 0;
    int treasures = 0;
    /// By kind: the cells that lost their last layer, or got a floor that spreads with matches.
    std::array<std::uint8_t, max_kinds + 1> floors{};
    std::array<std::uint8_t, max_kinds + 1> covers{};
};

// In both, `wave` may be null.

/// Lowers each target that has a count.
void collect(const Level& level, const Board& board, const Harvest& harvest, TargetCounts& left, Wave* wave);

/// Sets each target that asks for all of something to what the board has left of it, given what has changed since the
/// last count.
void recount(const Level& level, const Board& board, Changed changed, TargetCounts& left, Wave* wave);

}  // namespace match3
