#pragma once

// For a game in memory that has stakes.

#include "server/play/live_game.hpp"
#include "server/runtime/commit_queue.hpp"
#include "server/services/stakes.hpp"

namespace match3::server {

[[nodiscard]] StakedGame staked_game_of(const LiveGame& live);
[[nodiscard]] std::set<BoughtHelp> help_received_by(const LiveGame& live);
/// Has all that was paid for, and has not reached the game, given back before its player hears more of it.
void give_back_unused_help(CommitQueue& commits, LiveGame& live, std::int64_t utc_ms);
/// It must have ended.
[[nodiscard]] EndingStakes ending_stakes_of(const LiveGame& live);

}  // namespace match3::server
