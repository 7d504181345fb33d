#pragma once

// Changing a player's items inside the caller's transaction. Each function locks the player, takes one round trip, and
// acts once for each cause and key. Tasks of one job share its locks, so they must not work on one player side by side.

#include "match3/v1/game.pb.h"
#include "server/db/database.hpp"
#include "server/domain/wallet.hpp"
#include "server/services/catalog.hpp"

namespace match3::server {

/// Adds the items. An amount below 0 is taken, even if that leaves less than nothing. Returns false if it was done
/// before, or if the account is deleted.
bool pay(Database& db, const Catalog& catalog, const PlayerId& player, const Posting& posting, const Items& items,
         std::int64_t utc_ms);

/// Gives a player who has no wallet yet their starting items. Call it before they come to be owed something by code
/// that has no catalog, such as a void.
void begin_wallet(Database& db, const Catalog& catalog, const PlayerId& player, std::int64_t utc_ms);

/// Takes the cost, but for what a spell makes free. Returns why it has changed nothing, unless it was done before.
[[nodiscard]] std::optional<v1::Error> charge(Database& db, const Catalog& catalog, const PlayerId& player,
                                              const Posting& posting, const Items& cost, std::int64_t utc_ms);

/// Reverses what was paid or charged for the `original` cause under the same key, even if that leaves less than
/// nothing. Returns false if it was done before, or if there is nothing to reverse.
bool take_back(Database& db, const PlayerId& player, const Posting& posting, LedgerCause original, std::int64_t utc_ms);

/// ERROR_CODE_NOT_ENOUGH_ITEMS, if the wallet does not cover the price.
[[nodiscard]] std::optional<v1::Error> check_funds(const Wallet& wallet, const Items& price);

/// What those functions are made of.
struct OpenWallet {
    /// Nothing for an account that is deleted or unknown.
    std::optional<Wallet> wallet;
    /// The entries with the key, oldest first.
    std::vector<LedgerEntry> earlier;

    /// Null if there is none.
    [[nodiscard]] const LedgerEntry* find(LedgerCause cause) const;
};
[[nodiscard]] OpenWallet open_wallet(Database& db, const PlayerId& player, std::string_view key, std::int64_t utc_ms);
/// Every change of every wallet is written through this.
void save_wallet(Database& db, const Wallet& wallet);

}  // namespace match3::server
