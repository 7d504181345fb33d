#pragma once

// The ways into an account that outlast a device: identities and the recovery code. Lock the player before any change.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"
#include "server/domain/ways_in.hpp"

namespace match3::server::identities {

/// Even a deleted one.
std::optional<PlayerId> owner(Database& db, const IdentityId& id);
/// The oldest first.
std::vector<PlayerIdentity> of(Database& db, const PlayerId& player);
bool any(Database& db, const PlayerId& player);
/// If another node adds it at the same time, the transaction is run again.
void add(Database& db, const PlayerId& player, const PlayerIdentity& identity);
void remove(Database& db, const IdentityId& id);

/// A banned player's identities stay taken, by their hashes alone, or deleting the account would lift the ban.
void erase(Database& db, const Account& account);
/// Frees at most `count` of those whose ban has been lifted since. Returns how many.
int erase_unbanned(Database& db, int count);

/// In place of the player's last.
void set_recovery_code(Database& db, const PlayerId& player, const Hash& hash, std::int64_t utc_ms);
std::optional<PlayerId> find_recovery_code(Database& db, const Hash& hash);
/// 0 if the player has none.
std::int64_t recovery_code_made_ms(Database& db, const PlayerId& player);

}  // namespace match3::server::identities
