#pragma once

#include "match3/model/diff.hpp"
#include "session/events.hpp"

namespace match3::sdk {

/// Adds an update's MOVE and WAVE events, in the order in which to show them. Each is a copy of `move` with its own
/// cells. The diff must be one that fitted this grid.
void tell_waves(Events& events, Event move, Grid grid, const Diff& diff);

/// Gives the event the grid's size and cells.
void show_grid(Event& event, const Grid& grid);

}  // namespace match3::sdk
