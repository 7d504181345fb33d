#pragma once

#include <optional>
#include <span>
#include <vector>

#include "match3/replay/record.hpp"
#include "server/domain/ledger.hpp"

namespace match3::server {

inline constexpr std::int64_t spell_minute_ms = 60'000;

struct Balance {
    std::int64_t count = 0;
    /// When the refill that is under way began, or a spell's present minute.
    std::int64_t since_ms = 0;
    /// It is kept with the count, so that time which has passed counts by the rule that held then.
    ItemTiming timing;
    /// It differs from what is stored.
    bool changed = false;

    [[nodiscard]] bool is_refilling() const { return timing.refills() && count < timing.most; }
    [[nodiscard]] bool is_running() const { return timing.is_spell() && count > 0; }
    /// While it is refilling: when it reaches this count.
    [[nodiscard]] std::int64_t reaches_ms(std::int64_t wanted) const;
    /// While it is running.
    [[nodiscard]] std::int64_t ends_ms() const;
};

/// One player's items at one moment. Nothing runs while time passes: refills and spells are entered when the wallet is
/// next read. Each change is a new entry, until the store has written them.
class Wallet {
public:
    using Balances = std::map<std::string, Balance, std::less<>>;

    Wallet(const PlayerId& player, std::int64_t utc_ms, Balances stored, std::int64_t last_entry);

    /// Takes on the game's items as they are now. Those that are new to the player get their start.
    void follow(std::span<const ItemKind> kinds);
    /// It refuses nothing, so ask for the `shortfall` before spending. With no amounts, it makes no entry.
    void post(Posting posting, Items amounts);

    [[nodiscard]] std::int64_t count(std::string_view item) const;
    /// What is left of a game's cost or an entry's during the spells that are running. What is free stays, as 0.
    [[nodiscard]] Items after_spells(Items cost) const;
    /// The first item of which the player has less than this.
    [[nodiscard]] std::optional<std::string> shortfall(const Items& price) const;

    [[nodiscard]] const PlayerId& player() const { return player_; }
    [[nodiscard]] std::int64_t utc_ms() const { return utc_ms_; }
    [[nodiscard]] const Balances& balances() const { return balances_; }
    [[nodiscard]] const std::vector<LedgerEntry>& added() const { return added_; }
    [[nodiscard]] std::int64_t last_entry() const { return last_entry_; }
    /// Whether `follow` has changed anything. What time alone does can be worked out again, and need not be stored.
    [[nodiscard]] bool was_out_of_date() const { return was_out_of_date_; }

private:
    void pass_time();
    void enter(Posting posting, Items amounts);

    PlayerId player_;
    std::int64_t utc_ms_;
    Balances balances_;
    std::int64_t last_entry_;
    std::vector<LedgerEntry> added_;
    bool was_out_of_date_ = false;
};

/// Each amount times the factor.
[[nodiscard]] Items scaled(Items items, std::int64_t factor);
/// Adds each of `more` to `sum`.
void add_items(Items& sum, const Items& more);

}  // namespace match3::server
