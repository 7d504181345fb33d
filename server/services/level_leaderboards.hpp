#pragma once

// Each version of a level has a leaderboard of its own. The first that anybody wins is stored as "level.ID", and each
// other as "level.ID.VERSION". But to whoever asks, "level.ID" is that of the level as it is now.
//
// All of these leave a leaderboard of another kind as it is.

#include "server/db/database.hpp"
#include "server/services/catalog.hpp"

namespace match3::server {

/// Where a score on `board.version` of the level is entered. Needs a transaction that writes.
[[nodiscard]] Leaderboard leaderboard_to_enter(Database& db, Leaderboard board);

/// Of the level as it is now, given the version of the stored "level.ID", or none.
[[nodiscard]] Leaderboard present_leaderboard(const Catalog::Entry& level, std::string_view first_version);

/// The id under which the one that was asked for is stored, or will be.
[[nodiscard]] std::string stored_id(Database& db, const Catalog& catalog, const Leaderboard& asked);
/// The id by which to ask for a stored one.
[[nodiscard]] std::string shown_id(const Catalog& catalog, const Leaderboard& stored);

/// Gives each that release 0.1 stored the version that was last played for it.
void add_missing_versions(Database& db, const Catalog& catalog);

}  // namespace match3::server
