#pragma once

#include "match3/model/diff.hpp"
#include "matches.hpp"

namespace match3 {

/// Puts the specials that a wave's groups leave into cells among `cleared`, whose blocks are still on the board, and
/// returns those cells. `swapped` holds the cells swapped in this wave, if any. `wave` may be null.
CellSet make_specials(const Level& level, Board& board, const Matches& matches, CellSet swapped, CellSet cleared,
                      Wave* wave);

}  // namespace match3
