#pragma once

// What can ever happen on a level's board, however it is played. Each answer errs toward "it can".

#include "match3/rules/cell_set.hpp"
#include "match3/rules/level.hpp"

namespace match3 {

/// The cells that are no holes, and hold no block that stays where it is for good.
[[nodiscard]] CellSet open_cells(const LevelSpec& spec);

/// The cells that a match, a special or one of the level's hammers can hit.
[[nodiscard]] CellSet cells_in_reach(const Level& level);

/// The open cells that a path of open cells, each beside the last, joins to one of `cells`.
[[nodiscard]] CellSet cells_joined_to(const LevelSpec& spec, CellSet cells);

/// The cells from which a falling block can get to an exit. With `swaps`, it can also be swapped along.
[[nodiscard]] CellSet cells_that_lead_out(const LevelSpec& spec, bool swaps);

/// Where new pieces first come to lie in each column that has such a cell.
[[nodiscard]] CellSet entrances(const LevelSpec& spec);

}  // namespace match3
