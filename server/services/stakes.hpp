#pragma once

// What a game does to its player's wallet once it has been made: during play, at its end, and when it becomes void.

#include "match3/v1/game.pb.h"
#include "server/domain/bought_help.hpp"
#include "server/domain/wallet.hpp"
#include "server/store/stakes.hpp"

namespace match3::server {

/// Takes the price of one booster or continue, unless it has been paid. Returns why it has not been.
[[nodiscard]] std::optional<v1::Error> pay_for_help(Database& db, const StakedGame& game, const BoughtHelp& help,
                                                    const Items& price, std::int64_t utc_ms);
/// Gives back all that was paid for but those. No other payment for the game may be under way.
void return_unused_help(Database& db, const StakedGame& game, const std::set<BoughtHelp>& received,
                        std::int64_t utc_ms);

/// What the node knows of a game with stakes when it ends.
struct EndingStakes {
    StakedGame game;
    /// Only if more than this may have been paid for.
    std::optional<std::set<BoughtHelp>> received;
};

/// The wallet's part in the transaction that ends a game. Its reads share a round trip with the others of that
/// transaction, and a loss with nothing to give back makes none.
class Settlement {
public:
    /// With null, it does nothing.
    Settlement(const EndingStakes* ending, const SeatResult& result) : ending_(ending), result_(result) {}

    /// The player must be locked, and their progress must not have the result yet.
    void read(Database& db, std::int64_t utc_ms);
    void store(Database& db);

private:
    void pay_for_win(Database& db, Wallet& wallet) const;

    const EndingStakes* ending_;
    SeatResult result_;
    std::optional<Wallet> wallet_;
    std::vector<LedgerEntry> entries_;
    /// Nothing before the first win.
    std::optional<std::uint32_t> stars_before_;
};

/// For games that have become void before their ends, and are locked: gives back all that they took.
void return_stakes(Database& db, const std::vector<GameNumber>& games, std::int64_t utc_ms);
/// For a finished game that staff have voided: takes its rewards back, or pays them again.
void revert_rewards(Database& db, const GameListing& game, bool voided, std::int64_t utc_ms);

}  // namespace match3::server
