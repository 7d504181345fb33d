#pragma once

// Every change of a player's items is an entry of their ledger.

#include "match3/model/items.hpp"

namespace match3::server {

/// Numbered as in the schema, which says what an entry's key, subject and step mean for each.
enum class LedgerCause : std::uint8_t {
    start = 1,
    refill,
    spell_ran,
    game_cost,
    cost_returned,
    booster,
    continue_bought,
    booster_returned,
    continue_returned,
    first_win,
    stars,
    chapter,
    game_voided,
    void_undone,
    streak,
    purchase,
    grant,
    refund,
    entry,
    entry_returned,
    tournament_prize,
    league_prize,
    season_prize,
    prize_corrected,
    gift,
};

/// Why a wallet changes.
struct Posting {
    LedgerCause cause{};
    /// With the cause, it names the change, so that a repeat can be known.
    std::string key;
    std::string subject;
    std::int64_t step = 0;
    /// Of a grant or a refund. Players are shown neither.
    std::string actor;
    std::string reason;
};

struct LedgerEntry : Posting {
    std::int64_t number = 0;
    std::int64_t utc_ms = 0;
    Items amounts;
    /// Of those items, afterwards.
    Items balances;
};

}  // namespace match3::server
