#pragma once

// What a wave's hits do beyond removing blocks. The cleared blocks are still on the board, and `wave` may be null.

#include "resolver.hpp"

namespace match3 {

/// Opens the lock of each hit block that has one, and takes a layer from each that has more than one.
/// Returns the others, which are cleared.
[[nodiscard]] CellSet take_hits(const Level& level, Board& board, CellSet blocks, Wave* wave);

/// Takes a layer of jelly from under each cleared block without layers, and from each hit cell that is empty.
/// Returns how many.
int wear_jelly(Board& board, CellSet hit, CellSet cleared, Wave* wave);

/// Counts the cleared blocks and the jelly toward the goal's targets.
void collect(const Level& level, const Board& board, CellSet cleared, int jelly, TargetCounts& left, Wave* wave);

/// Adds what the cleared blocks give, points aside, to the cascade. Returns the multiplier of the wave's points.
[[nodiscard]] std::uint32_t take_effects(const Level& level, const Board& board, CellSet cleared, Cascade& cascade);

}  // namespace match3
