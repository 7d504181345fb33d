#pragma once

// The campaign levels that each player has won.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server::progress {

Progress of(Database& db, const PlayerId& player);
/// Does nothing for a deleted account.
void add_win(Database& db, const PlayerId& player, std::string_view level, const SeatResult& result);
void erase(Database& db, const PlayerId& player);

}  // namespace match3::server::progress
