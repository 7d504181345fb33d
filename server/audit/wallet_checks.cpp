// One player's balances against their ledger, and that ledger against itself.

#include "server/audit/wallet_checks.hpp"

#include "server/domain/leaderboard.hpp"
#include "server/domain/wallet.hpp"
#include "server/store/wallets.hpp"

namespace match3::server {
namespace {

// Far beyond any amount, and it keeps a sum of forged ones from overflowing.
constexpr std::int64_t max_audited_amount = std::int64_t{1} << 36;

bool is_spending(LedgerCause cause) {
    using enum LedgerCause;
    return cause == game_cost || cause == booster || cause == continue_bought || cause == purchase || cause == entry;
}

bool is_of_a_game(LedgerCause cause) {
    return cause >= LedgerCause::game_cost && cause <= LedgerCause::void_undone;
}

class WalletCheck {
public:
    WalletCheck(Auditor& auditor, const PlayerId& player) : auditor_(auditor), player_(player) {}

    void run() {
        Database& db = auditor_.database;
        Items stored;
        db.run("SELECT item, balance FROM balances WHERE player = $1", {player_},
               [&](const Row& row) { stored[row.text("item")] = row.integer("balance"); });
        // A deleted account's ledger may take a few more commits to erase.
        if (db.any("SELECT 1 FROM players WHERE id = $1 AND (deleted = 1 OR bot = 1)", {player_})) {
            if (!stored.empty()) report("they can have no wallet, but they have " + describe_items(stored));
            return;
        }
        std::vector<LedgerEntry> entries = wallets::entries_before(db, player_, INT64_MAX, INT32_MAX);
        std::reverse(entries.begin(), entries.end());
        auditor_.totals.ledger_entries += std::ssize(entries);
        std::map<std::string, std::vector<LedgerEntry>> by_game;
        for (LedgerEntry& entry : entries) {
            add_up(entry);
            check_cause(entry);
            if (is_of_a_game(entry.cause)) by_game[entry.key].push_back(entry);
        }
        for (const auto& part : sums_) stored.try_emplace(part.first, 0);
        for (const auto& [item, balance] : stored) {
            if (balance == sums_[item]) continue;
            report("they have " + std::to_string(balance) + " " + item + ", but their ledger adds up to " +
                   std::to_string(sums_[item]));
        }
        check_rewards(auditor_, player_, std::move(by_game));
    }

private:
    void report(std::string reason) { auditor_.problems.push_back({"player", to_hex(player_), std::move(reason)}); }
    void report(const LedgerEntry& entry, const std::string& reason) {
        report("entry " + std::to_string(entry.number) + " of their ledger " + reason);
    }

    void add_up(LedgerEntry& entry) {
        if (entry.number != last_number_ + 1) report(entry, "follows entry " + std::to_string(last_number_));
        last_number_ = entry.number;
        for (auto& [item, amount] : entry.amounts) {
            amount = std::clamp(amount, -max_audited_amount, max_audited_amount);
            const std::int64_t sum = sums_[item] += amount;
            if (sum != entry.balances.at(item) && astray_.insert(item).second) {
                report(entry, "leaves " + std::to_string(entry.balances.at(item)) + " " + item +
                                  ", but the entries so far add up to " + std::to_string(sum));
            }
            if (amount < 0 && sum < 0 && is_spending(entry.cause))
                report(entry, "spends " + item + " that they lacked");
            if (entry.cause == LedgerCause::refill && sum > entry.step) report(entry, "refills " + item + " too far");
            if (entry.cause == LedgerCause::start && !started_.insert(item).second)
                report(entry, "gives them their start of " + item + " again");
        }
    }

    void check_cause(const LedgerEntry& entry) {
        if (entry.cause < LedgerCause::start || entry.cause > LedgerCause::gift) report(entry, "has no known cause");
        if (entry.cause < LedgerCause::streak) return;
        if (!made_.emplace(std::pair(entry.cause, entry.key), entry.amounts).second)
            report(entry, "repeats an earlier one with the key " + entry.key);
        if (entry.cause == LedgerCause::streak) check_streak(entry);
        if (entry.cause == LedgerCause::purchase &&
            std::ranges::none_of(entry.amounts, [](const auto& part) { return part.second < 0; }))
            report(entry, "is a purchase that cost nothing");
        if (entry.cause != LedgerCause::refund) return;
        const auto grant = made_.find({LedgerCause::grant, entry.key});
        if (grant == made_.end() || scaled(grant->second, -1) != entry.amounts)
            report(entry, "takes back what no grant with the key " + entry.key + " gave");
    }

    void check_streak(const LedgerEntry& entry) {
        const std::int64_t day = entry.utc_ms / day_ms;
        const std::int64_t due = streaks_[day] = streaks_[day - 1] + 1;
        if (entry.step != due || entry.key != day_name(entry.utc_ms))
            report(entry, "rewards day " + std::to_string(entry.step) + " of a streak of " + std::to_string(due));
    }

    Auditor& auditor_;
    PlayerId player_;
    std::int64_t last_number_ = 0;
    Items sums_;
    /// Those whose balances in the ledger have been found wrong, which all later ones then are too.
    std::set<std::string> astray_;
    std::set<std::string> started_;
    std::map<std::pair<LedgerCause, std::string>, Items> made_;
    /// By the day.
    std::map<std::int64_t, std::int64_t> streaks_;
};

}  // namespace

std::string describe_items(const Items& items) {
    std::string text;
    for (const auto& [item, amount] : items)
        text += (text.empty() ? "" : " and ") + std::to_string(amount) + " " + item;
    return text.empty() ? "nothing" : text;
}

void check_wallet(Auditor& auditor, const PlayerId& player) {
    WalletCheck(auditor, player).run();
}

}  // namespace match3::server
