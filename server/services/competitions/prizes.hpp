#pragma once

// What one entry wins, and all that can change it afterwards. Its player is locked.

#include "match3/model/result.hpp"
#include "match3/v1/game.pb.h"
#include "server/db/database.hpp"
#include "server/domain/competitions.hpp"
#include "server/services/catalog.hpp"

namespace match3::server {

/// Stores the entry as settled, pays or holds the prize of its `placing`, and tells the player.
void award_prize(Database& db, const Catalog& catalog, const Competition& competition, CompetitionEntry entry,
                 std::int64_t utc_ms);
/// The same for a competition that staff have cancelled, which gives the cost back.
void refund_entry(Database& db, const Competition& competition, CompetitionEntry entry, std::int64_t utc_ms);

/// For a settled entry whose score has changed. It gets the place that the new score would have had among the others'
/// as they were at the payout, and its prize is corrected to that place's. Nobody else's changes.
void correct_prize(Database& db, const Competition& competition, const CompetitionEntry& entry, std::int64_t utc_ms);

/// Releases a prize or withholds it. It locks the player.
[[nodiscard]] Result<EnteredCompetition, v1::Error> decide_prize(Database& db, const Catalog& catalog,
                                                                 const PlayerId& player, const CompetitionId& id,
                                                                 PrizeState state, std::int64_t utc_ms);
/// Releases one held prize whose player staff have cleared. Returns false if there is none.
bool release_cleared_prize(Database& db, const Catalog& catalog, std::int64_t utc_ms);

/// Each with its competition.
[[nodiscard]] std::vector<EnteredCompetition> with_competitions(Database& db,
                                                                const std::vector<CompetitionEntry>& entries);
/// The members of the entry's group, in the order of joining.
[[nodiscard]] std::vector<CompetitionEntry> group_of(Database& db, const Competition& competition,
                                                     const CompetitionEntry& entry);

}  // namespace match3::server
