#pragma once

// Holds a database's results against the signed replays that they came from. It has queries of its own, apart from the
// store's: it must see rows as they are, and not as the server reads them.

#include <cstdint>
#include <functional>
#include <set>
#include <string>

#include "match3/replay/crypto.hpp"
#include "server/db/database.hpp"

namespace match3::server {

struct AuditProblem {
    /// "game", "player" or "leaderboard", and its id.
    std::string_view subject;
    std::string id;
    std::string reason;
};

struct AuditTotals {
    /// Finished ones.
    std::int64_t games = 0;
    /// Of those, the ones that pass only because the database holds them: their signer has been revoked.
    std::int64_t games_under_revoked_keys = 0;
    /// In ledgers, and those of them whose game retention has deleted.
    std::int64_t ledger_entries = 0;
    std::int64_t ledger_entries_of_deleted_games = 0;
    std::int64_t ratings = 0;
    std::int64_t entries = 0;
    /// In tournaments, leagues and seasons.
    std::int64_t competition_entries = 0;
    /// Of the entries, those that rest in part on games that retention has deleted.
    std::int64_t entries_from_deleted_games = 0;
};

struct AuditHooks {
    std::function<void(const AuditProblem&)> problem;
    /// From 0 to 1. Optional.
    std::function<void(double)> progress;
};

/// Only reads, in short transactions that each hold all that they compare, so a server may be writing meanwhile. With
/// no `trusted` key, it trusts the database's own. Throws `StorageError`.
AuditTotals audit(Database& database, const std::set<PublicKey>& trusted, const AuditHooks& hooks);

}  // namespace match3::server
