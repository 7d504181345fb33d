#pragma once

// Which version of its level each leaderboard "level.ID" is for. The ids of the others say so themselves.

#include "server/db/database.hpp"

namespace match3::server::level_versions {

/// Empty if the leaderboard is not stored, or has none yet.
std::string of(Database& db, std::string_view board_id);
/// Makes the leaderboard if it is new, and gives it this version unless it has one.
void offer(Database& db, std::string_view board_id, std::string_view version);

struct Unversioned {
    std::string board_id;
    /// The level of the latest game among its best entries. Empty if that game is gone.
    std::string level_bytes;
};
/// Those that release 0.1 made.
std::vector<Unversioned> unversioned(Database& db);

}  // namespace match3::server::level_versions
