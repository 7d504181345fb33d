#pragma once

// How a game ends. What follows from a result is for the handlers.

#include "server/db/database.hpp"
#include "server/services/keys.hpp"
#include "server/store/log_row.hpp"

namespace match3::server {

struct EndingStakes;

/// Stores the last of the record as a signed replay, with the result and all that follows from it. Like a checkpoint,
/// it sets the game aside and returns false if the addition does not fit. `stakes` is null if it has none.
bool finish_game(Database& db, const Addition& last, const Opening& opening, const Ending& ending,
                 std::string_view level_bytes, ReplayKeys& keys, const EndingStakes* stakes, std::int64_t utc_ms);

/// The game will have no result.
void void_unfinished(Database& db, GameNumber game, VoidReason reason, std::int64_t utc_ms);

/// For staff: takes back what the game counted for, or gives it again. The game and its players must be locked,
/// and it leaves them a backlog.
void set_voided(Database& db, GameNumber number, bool voided, std::int64_t utc_ms);

}  // namespace match3::server
