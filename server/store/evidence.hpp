#pragma once

// The findings and flags of detection. The first migration says how staff clear a player.

#include "server/db/database.hpp"
#include "server/domain/findings.hpp"

namespace match3::server::evidence {

/// Without `practice`, it lists no practice game that a player started.
Stretch next_stretch(Database& db, int max_events, int max_games, bool practice);
/// Returns false, and changes nothing, unless examination has come exactly as far as `from`.
bool advance(Database& db, std::int64_t from, std::int64_t to);

/// Does nothing if the player or the game has been deleted since it was read.
void add_finding(Database& db, const StoredFinding& finding);
/// At the position of the event that this transaction has placed last.
void add_flag(Database& db, const PlayerId& player, const Flag& flag);
/// Makes the latest clear that stands the one that counts.
void apply_clears(Database& db, const PlayerId& player);
/// Has a clear reach up to its own event, which was placed last, and so over the games whose events were waiting.
void extend_clear(Database& db, std::int64_t action, const PlayerId& player);
/// At most `count`. Returns true if there may be more.
bool erase_findings(Database& db, const PlayerId& player, int count);
void erase_flags(Database& db, const PlayerId& player);

/// The feed's position when staff last cleared the player, or 0. The next three give only what came after it.
std::int64_t cleared(Database& db, const PlayerId& player);
/// The latest `count`, oldest first.
std::vector<std::string> counts(Database& db, const PlayerId& player, int count);
std::vector<ListedFinding> findings(Database& db, const PlayerId& player, int count);
std::vector<Flag> flags(Database& db, const PlayerId& player);

bool is_flagged(Database& db, const PlayerId& player);
/// The latest flagged first, from the position below `before`.
std::vector<Suspect> flagged(Database& db, std::int64_t before, int count);

}  // namespace match3::server::evidence
