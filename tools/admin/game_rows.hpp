#pragma once

// A finished game as lines of the two tables that `match3 admin export-games` writes.

#include "match3/v1/archive.pb.h"
#include "server/stats/details.hpp"

namespace match3::tools {

/// CSV, with a line for each seat, and one for each swap, tap, booster and continue.
struct GameRows {
    std::string games;
    std::string moves;
};

/// The names of the columns.
[[nodiscard]] GameRows game_row_headings();

/// The error says why the game cannot be played again.
[[nodiscard]] Result<GameRows, std::string> game_rows(const v1::ExportedReplay& replay,
                                                      server::stats::LevelCache& levels);

}  // namespace match3::tools
