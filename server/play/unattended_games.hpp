#pragma once

// What becomes of games that nobody joins.

#include "server/play/referee.hpp"

namespace match3::server {

/// Loads the released games whose clocks must run whether or not anybody comes back.
void claim_games_with_deadlines(Runtime& runtime, LiveGames& live_games);

/// Ends the games that have been left for too long.
void end_abandoned_games(Runtime& runtime, LiveGames& live_games, Referee& referee);

}  // namespace match3::server
