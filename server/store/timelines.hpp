#pragma once

// The feed's timelines and spans, which tell where a cursor's history and the database's own have parted.

#include "server/db/database.hpp"
#include "server/domain/history.hpp"

namespace match3::server::timelines {

/// As many as a cursor holds, newest first.
std::vector<TimelineId> latest(Database& db);
/// Whether the newest of these that the database has is its present one. If so, there has been no restore since.
bool is_present(Database& db, const std::vector<TimelineId>& known);

// These two take effect with the commit, before the events that the transaction adds later.
void begin(Database& db, const TimelineId& id, bool noticed);
void begin_span(Database& db, SpanId id);

/// The position after which the cursor's reader goes on.
Result<std::int64_t, CursorFault> position_of(Database& db, const Cursor& cursor);
/// If the cursor proves that events have been lost, and no restore has followed. Its `until_ms` is at most `utc_ms`.
std::optional<Loss> loss_shown_by(Database& db, const Cursor& cursor, std::int64_t utc_ms);
/// One for each position. They must be in rising order.
std::vector<Cursor> cursors_at(Database& db, const std::vector<std::int64_t>& positions);

}  // namespace match3::server::timelines
