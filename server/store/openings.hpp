#pragma once

// What the database keeps of each epoch's commits, for comparing with a node's receipt.

#include "server/db/database.hpp"
#include "server/domain/history.hpp"

namespace match3::server::openings {

void add(Database& db, Epoch epoch, std::int64_t id);
/// Counts a commit that writes no row of the log. No other writer has this row, so it never waits.
void mark(Database& db, Epoch epoch, std::size_t writer);
/// Whether all that the receipt tells of is here.
bool hold(Database& db, const Receipt& receipt);
/// Whether some epoch since the first opening has none, because an earlier release ran it. For a single writer.
bool some_are_missing(Database& db);

}  // namespace match3::server::openings
