#pragma once

// The ways along which blocks fall in rules version 2.

#include "tests/reference/field.hpp"

namespace match3::reference {

struct PlainChute {
    Cells cells;
    bool fed = false;
};

[[nodiscard]] int lanes(const LevelSpec& level);
[[nodiscard]] int lane(const LevelSpec& level, Position at);
[[nodiscard]] int depth(const LevelSpec& level, Position at);
/// It may be off the board.
[[nodiscard]] Position cell_at(const LevelSpec& level, int lane, int depth);
/// All the cells, by depth and then by lane.
[[nodiscard]] Cells depth_order(const LevelSpec& level);

/// Null if the cell is none.
[[nodiscard]] const Spawner* spawner_at(const LevelSpec& level, Position at);
[[nodiscard]] std::optional<Position> portal_from(const LevelSpec& level, Position at);

/// In their order.
[[nodiscard]] std::vector<PlainChute> plain_chutes(const LevelSpec& level);
/// The cell must be in one.
[[nodiscard]] const PlainChute& chute_of(const std::vector<PlainChute>& chutes, Position at);

/// Whether a block could slide from the one cell to the other, for all that their places and the walls say.
[[nodiscard]] bool is_slope(const LevelSpec& level, Position from, Position to);

}  // namespace match3::reference
