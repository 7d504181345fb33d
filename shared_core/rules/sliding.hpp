#pragma once

#include "match3/model/diff.hpp"
#include "match3/rules/table.hpp"

namespace match3 {

/// `Gravity::slide`: fills every empty cell that a block can fall or slide to. `wave` may be null.
void fall_and_slide(const Level& level, Table& table, Wave* wave);

}  // namespace match3
