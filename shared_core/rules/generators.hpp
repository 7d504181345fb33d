#pragma once

#include "match3/model/diff.hpp"
#include "match3/rules/table.hpp"

namespace match3 {

/// Empties the `vacant` cells, and lets the generators that worked put their pieces on the board. `generators` has the
/// top left cell of each, and those that were cleared still stand there. `wave` may be null.
void emit(const Level& level, Table& table, CellSet generators, CellSet vacant, Wave* wave);

}  // namespace match3
