#pragma once

// What goes even where games are kept for ever. Each function looks at up to `count` rows from before the time, and
// returns how many.

#include "server/storage/store.hpp"

namespace match3::server {

/// With their events: games that a player started, in which nobody moved, and that counted for nothing.
int delete_unplayed_games(Store& store, std::int64_t before_ms, int count);

/// From the events that tell of deleted players.
int erase_studio_ids(Store& store, std::int64_t before_ms, int count);

}  // namespace match3::server
