// What stays in its place while blocks move: floors, covers and the terrain.
#pragma once

#include <optional>

#include "play/mirror.hpp"
#include "view/motion.hpp"

namespace match3::client {

/// A lane's first cell that is no hole, if it has one.
[[nodiscard]] std::optional<Position> head_of_lane(const Grid& grid, Direction direction, int lane);

/// The middle of all the cells of the block in `at`.
[[nodiscard]] Point middle_of_block(const Mirror& mirror, Position at, BlockId block);

[[nodiscard]] match3_sprite treasure_sprite(Movement corners, std::uint32_t index);

/// Whether a sprite is one of those that `draw_floors` makes.
[[nodiscard]] bool lies_under_blocks(const match3_sprite& sprite);

/// Treasures that are still buried, and the floors over them.
void draw_floors(const Grid& grid, const Terrain& terrain, Sprites& sprites);

/// What lies over the blocks.
void draw_covers(const Grid& grid, const Terrain& terrain, Sprites& sprites);

/// Makes one sprite of each large block. Until then each of its cells has its own, like any other block.
void join_large_blocks(const Mirror& mirror, Sprites& sprites);

}  // namespace match3::client
