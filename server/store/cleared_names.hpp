#pragma once

// Names that staff have taken away. Each is known by a hash, which outlasts its player's account.

#include "server/db/database.hpp"
#include "server/domain/actions.hpp"
#include "server/domain/records.hpp"

namespace match3::server::cleared_names {

void add(Database& db, const ActionId& decision, const Hash& hash, const Account& player);
bool has(Database& db, const Hash& hash);
/// Empty if the decision has been undone, or the account deleted.
std::string name_in(Database& db, const ActionId& decision);
std::vector<std::string> of(Database& db, const PlayerId& player);

void remove(Database& db, const ActionId& decision);
/// Leaves the hashes.
void erase_names(Database& db, const PlayerId& player);

}  // namespace match3::server::cleared_names
