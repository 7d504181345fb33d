// A player's items and their ledger. What a game costs and pays is in services/stakes.cpp.

#include "server/services/handlers/handler.hpp"
#include "server/store/wallets.hpp"

namespace match3::server {
namespace {

// The route of the ledger has the older ones.
constexpr int ledger_entries_per_export = 1'000;

void export_wallet(Database& db, PlayerData& data) {
    if (const auto wallet = wallets::read(db, data.account.id, data.utc_ms)) {
        for (const auto& [item, balance] : wallet->balances()) data.items[item] = balance.count;
    }
    data.ledger = wallets::entries_before(db, data.account.id, INT64_MAX, ledger_entries_per_export);
}

}  // namespace

constexpr Handler wallet_handler{
    .tables = "balances ledger",
    .erase_player = [](Database& db, const Account& account) { wallets::erase_balances(db, account.id); },
    .erase_some = [](Database& db,
                     const PlayerId& player) { return wallets::erase_some(db, player, rows_erased_per_slice); },
    .export_player = export_wallet,
};

}  // namespace match3::server
