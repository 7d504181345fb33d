#pragma once

// A competition's way from its opening to its payout. Each step is a transaction, and all that says how far it has
// come is in the database, so any node can take the next step after any crash.

#include <chrono>

#include "match3/model/result.hpp"
#include "match3/v1/game.pb.h"
#include "server/db/database.hpp"
#include "server/domain/competitions.hpp"
#include "server/domain/limits.hpp"
#include "server/services/catalog.hpp"

namespace match3::server {

/// Takes the one step that is most urgent. Returns how long it is until another may be due, which is 0 after a step.
[[nodiscard]] std::chrono::milliseconds advance_competitions(Database& db, const Catalog& catalog, const Limits& limits,
                                                             std::int64_t utc_ms);

/// The next run of each series that has none open. One whose start has passed is about to be opened.
[[nodiscard]] std::vector<Competition> upcoming_competitions(Database& db, const Catalog& catalog, std::int64_t utc_ms);

enum class Stop : std::uint8_t { end, cancel };
/// For staff: ends it now, with its payout, or cancels it.
[[nodiscard]] Result<Competition, v1::Error> stop_competition(Database& db, const CompetitionId& id, Stop how,
                                                              std::int64_t utc_ms);

}  // namespace match3::server
