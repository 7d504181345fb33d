#pragma once

// The runs of tournaments, leagues and seasons. One whose terms are damaged is passed over, and the audit names it.

#include "server/db/database.hpp"
#include "server/domain/competitions.hpp"

namespace match3::server::competitions {

std::optional<Competition> find(Database& db, const CompetitionId& id);
std::optional<Competition> find(Database& db, std::int64_t number);
/// To take it a step further. Others wait until the transaction ends.
std::optional<Competition> lock(Database& db, std::int64_t number);
/// Whether it is in this stage or an earlier one. If so, it stays there until the transaction ends.
bool hold_stage(Database& db, std::int64_t number, CompetitionStage latest);

/// Those that are not over, oldest first.
std::vector<Competition> under_way(Database& db);
/// At most `count` with a lower number, newest first.
std::vector<Competition> before(Database& db, std::int64_t number, int count);
std::optional<LastRun> last_run(Database& db, std::string_view series);

/// As open. Returns false if another node has added that run.
bool add(Database& db, const Competition& competition);
/// Stores its stage, its end and how far its payout has come.
void update(Database& db, const Competition& competition);
/// Notes where the feed stands once all that has been committed has its position.
void mark_feed(Database& db, std::int64_t number);
/// How far detection has come in the feed.
std::int64_t examined_position(Database& db);

/// Deletes at most `count` tries of one that was over by then. Returns false if none is left to do.
bool prune_some(Database& db, std::int64_t ended_before_ms, int count);

}  // namespace match3::server::competitions
