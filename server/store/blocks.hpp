#pragma once

// Whom each player does not want to meet. Lock the player before a change.

#include "server/db/database.hpp"
#include "server/domain/reports.hpp"

namespace match3::server::blocks {

/// The latest first.
std::vector<BlockedPlayer> of(Database& db, const PlayerId& player);
/// The ids of the latest `count`.
std::vector<PlayerId> latest(Database& db, const PlayerId& player, int count);

void add(Database& db, const PlayerId& player, const PlayerId& blocked, std::int64_t utc_ms);
void remove(Database& db, const PlayerId& player, const PlayerId& blocked);
void erase_own(Database& db, const PlayerId& player);
/// Of others' blocks of this player. Returns true if there may be more.
bool erase_some(Database& db, const PlayerId& blocked, int count);

}  // namespace match3::server::blocks
