#pragma once

// A ban, a void or a deletion may concern any number of a player's rows, and moves must not wait for all of them. So
// the transaction that stores the decision changes one slice, which is all that most players have. It leaves the rest
// in the player's backlog, which later transactions work off. Any node can go on from where another has stopped.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

// The player must be locked for these two.

/// Shows the player's entries to others, or takes them off, as the account says.
void relist(Database& db, const Account& account);
/// Erases what grew with a deleted player's levels and games.
void erase_history(Database& db, const PlayerId& player);

/// Does a slice, which these players share. Returns true if any of them has more.
bool work_off(Database& db, const std::vector<PlayerId>& players);

}  // namespace match3::server
