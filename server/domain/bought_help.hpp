#pragma once

// Boosters from stock and bought continues: which a game has had, and which its player has paid for. The server settles
// the difference, and the audit checks that none is left.

#include <set>
#include <span>

#include "match3/rules/game.hpp"
#include "server/domain/ledger.hpp"

namespace match3::server {

/// One booster or one continue, as the ledger names it.
struct BoughtHelp {
    /// `booster` or `continue_bought`.
    LedgerCause cause{};
    /// The number of the board on which the booster was asked for, or of the offer.
    std::int64_t step = 0;
    /// The booster's name. Empty for a continue.
    std::string item;

    friend bool operator<(const BoughtHelp& one, const BoughtHelp& other) {
        return std::tie(one.cause, one.step, one.item) < std::tie(other.cause, other.step, other.item);
    }
    friend bool operator==(const BoughtHelp&, const BoughtHelp&) = default;
};

/// How a booster from stock enters a game's record. A backend's grants have keys of 64 random bits.
[[nodiscard]] inline Grant grant_from_stock(Booster booster, std::uint32_t board_number) {
    return {booster, 1, board_number};
}
[[nodiscard]] inline bool is_from_stock(const Grant& grant) {
    return grant.key <= UINT32_MAX;
}

/// All that has reached the game. Once that has ended, a booster that it never used is left out.
[[nodiscard]] std::set<BoughtHelp> help_received(const Game& game);

/// By one game's entries: what has been paid for and not given back, with its price.
[[nodiscard]] std::map<BoughtHelp, Items> help_paid_for(std::span<const LedgerEntry> entries);

/// What a game's entries have paid for its win, whether or not a void has taken that back.
[[nodiscard]] Items rewards_in(std::span<const LedgerEntry> entries);

}  // namespace match3::server
