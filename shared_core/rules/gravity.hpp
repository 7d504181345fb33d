#pragma once

#include "match3/model/diff.hpp"
#include "match3/rules/table.hpp"

namespace match3 {

/// Lets blocks fall into the `vacant` cells, whatever those still hold, and new pieces in after them.
/// `wave` may be null.
void fall_and_refill(const Level& level, Table& table, CellSet vacant, Wave* wave);

}  // namespace match3
