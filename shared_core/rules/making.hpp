#pragma once

#include <optional>

#include "match3/model/diff.hpp"
#include "match3/rules/table.hpp"
#include "matches.hpp"

namespace match3 {

/// Puts the specials that a wave's groups leave into cells among `cleared`, whose blocks are still on the board, and
/// returns those cells. `swapped` holds the cells swapped in this wave, if any. `wave` may be null.
CellSet make_specials(const Level& level, Board& board, const Matches& matches, CellSet swapped, CellSet cleared,
                      Wave* wave);

/// Turns a random free plain piece into a special that the level makes, and returns it. Nothing if there is no piece.
std::optional<Placement> turn_into_special(const Level& level, Table& table, Behavior behavior, Stream& stream);

}  // namespace match3
