#pragma once

// Balances against the ledger, and the ledger against the games. Each check needs a transaction.

#include "server/audit/checks.hpp"
#include "server/domain/ledger.hpp"

namespace match3::server {

/// The game's cost, its return, and the help that it sold.
void check_stakes(Auditor& auditor, GameNumber number);
/// All else in the player's wallet.
void check_wallet(Auditor& auditor, const PlayerId& player);
/// The part of that which is about wins. It takes the entries of each of the player's games, by their keys.
void check_rewards(Auditor& auditor, const PlayerId& player, std::map<std::string, std::vector<LedgerEntry>> by_game);

/// Such as "30 coins and 1 lives", or "nothing".
[[nodiscard]] std::string describe_items(const Items& items);

}  // namespace match3::server
