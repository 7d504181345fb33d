#pragma once

#include "match3/model/diff.hpp"
#include "match3/rules/table.hpp"

namespace match3 {

/// Empties the `vacant` cells, and fills every empty one that a block can fall or slide to, in any level.
/// `wave` may be null.
void fall_along_chutes(const Level& level, Table& table, const CellSet& vacant, Wave* wave);

}  // namespace match3
