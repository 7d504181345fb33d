#pragma once

// The public list of races and duels to watch: the strongest first.

#include <map>

#include "match3/v1/api.pb.h"
#include "server/play/live_game.hpp"

namespace match3::server {

struct LiveGameList {
    v1::ListWatchableGamesResponse list;
    /// It may tell of moves that are not durable until this is.
    Mark written;
};

/// Walks all of the games.
[[nodiscard]] LiveGameList list_watchable(const std::map<GameId, LiveGame>& all);
/// For a list that other nodes' games have been added to.
void keep_strongest(v1::ListWatchableGamesResponse& list);

}  // namespace match3::server
