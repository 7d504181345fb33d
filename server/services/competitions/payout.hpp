#pragma once

#include "server/db/database.hpp"
#include "server/domain/competitions.hpp"
#include "server/services/catalog.hpp"

namespace match3::server {

/// How many players one transaction of a payout or a reset deals with.
[[nodiscard]] int players_per_payout_slice(const Database& db);

/// Pays or refunds the next slice of the entries. Each is marked as settled in the transaction that pays it, and the
/// competition is locked, so none is paid twice. Returns false if none was left.
bool settle_some_entries(Database& db, const Catalog& catalog, Competition& competition, std::int64_t utc_ms);

}  // namespace match3::server
