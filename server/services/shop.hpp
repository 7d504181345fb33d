#pragma once

// What is asked of a wallet between games: purchases, the daily reward, grants and refunds. Each is made once for its
// key, and is an event of the feed.

#include "match3/game_folder/economy.hpp"
#include "match3/v1/game.pb.h"
#include "server/db/database.hpp"
#include "server/domain/wallet.hpp"

namespace match3::server {

/// No purchase or grant takes a balance beyond this, which is within what the schema can show.
inline constexpr std::int64_t max_balance = 2'000'000'000;

struct WalletChange {
    Wallet wallet;
    /// Made now, or by an earlier try.
    LedgerEntry entry;
};
/// A refusal has changed nothing.
using WalletOutcome = Result<WalletChange, v1::Error>;

/// Whose wallet, by which prices, and when.
struct Customer {
    PlayerId player{};
    const Economy& economy;
    std::int64_t utc_ms = 0;
};

/// `price_seen` may be empty.
WalletOutcome buy_offer(Database& db, const Customer& customer, const std::string& key, const std::string& offer,
                        const Items& price_seen);
/// The posting gives the key, the actor and the reason.
WalletOutcome grant_items(Database& db, const Customer& customer, Posting posting, const Items& items);
WalletOutcome refund_grant(Database& db, const Customer& customer, Posting posting);

struct Streak {
    /// With today, if it has been collected.
    std::int64_t days = 0;
    bool collected_today = false;
};
[[nodiscard]] Streak read_streak(Database& db, const PlayerId& player, std::int64_t utc_ms);
WalletOutcome collect_streak(Database& db, const Customer& customer);

}  // namespace match3::server
