#pragma once

// Games from the queue that each player did not get ready for.

#include "server/db/database.hpp"
#include "server/domain/no_shows.hpp"
#include "server/domain/records.hpp"

namespace match3::server::no_shows {

/// Without those that have been forgiven.
NoShows of(Database& db, const PlayerId& player, std::int64_t utc_ms);
/// Does nothing for a deleted account.
void add(Database& db, const PlayerId& player, std::int64_t utc_ms);
void erase(Database& db, const PlayerId& player);

}  // namespace match3::server::no_shows
