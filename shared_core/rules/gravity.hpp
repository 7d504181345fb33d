#pragma once

#include "match3/model/diff.hpp"
#include "match3/rules/table.hpp"

namespace match3 {

/// Lets blocks fall into the `vacant` cells, whatever those still hold, and new pieces in after them.
/// `wave` may be null.
void fall_and_refill(const Level& level, Table& table, CellSet vacant, Wave* wave);

/// Lets blocks fall straight into the `vacant` cells, and leaves empty those that new pieces would take.
void fall_alone(const Level& level, Board& board, CellSet vacant);

}  // namespace match3
