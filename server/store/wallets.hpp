#pragma once

// Players' balances and their ledgers.

#include "server/db/database.hpp"
#include "server/domain/wallet.hpp"

namespace match3::server::wallets {

/// Nothing for an account that is deleted or unknown, or for the bot. To change it, lock the player first.
std::optional<Wallet> read(Database& db, const PlayerId& player, std::int64_t utc_ms);
/// Writes all that has changed since it was read, so call it once. It waits for no answer.
void store(Database& db, const Wallet& wallet);

/// Of any cause, oldest first.
std::vector<LedgerEntry> entries_with_key(Database& db, const PlayerId& player, std::string_view key);
/// At most `count` with a lower number, newest first.
std::vector<LedgerEntry> entries_before(Database& db, const PlayerId& player, std::int64_t number, int count);
/// How many of the item time has added since the first entry with this key.
std::int64_t refilled_since(Database& db, const PlayerId& player, std::string_view item, std::string_view key);

void erase_balances(Database& db, const PlayerId& player);
/// The newest `count` entries. Returns true if there are more.
bool erase_some(Database& db, const PlayerId& player, int count);

}  // namespace match3::server::wallets
