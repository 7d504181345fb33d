#pragma once

// What the routes of players and of staff share.

#include "match3/v1/wallet.pb.h"
#include "server/api/call.hpp"
#include "server/services/shop.hpp"

namespace match3::server::wallet_api {

void write_wallet(Database& db, const Wallet& wallet, const Economy& economy, v1::Wallet& out);
[[nodiscard]] Response show_outcome(Database& db, const WalletOutcome& outcome, const Economy& economy,
                                    Audience audience);

// With no `player`, these are the caller's own.
[[nodiscard]] Answer wallet_of(const Call& call, const std::optional<PlayerId>& player);
[[nodiscard]] Answer ledger_of(const Call& call, const std::optional<PlayerId>& player);

}  // namespace match3::server::wallet_api
