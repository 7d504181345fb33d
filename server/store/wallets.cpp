#include "server/store/wallets.hpp"

namespace match3::server::wallets {
namespace {

#define SELECT_LEDGER \
    "SELECT number, item, amount, balance, time_ms, cause, key, subject, step, actor, reason FROM ledger "

/// An entry has a row for each item.
std::vector<LedgerEntry> select_entries(Database& db, const char* sql, Database::Arguments arguments) {
    std::vector<LedgerEntry> entries;
    db.run(sql, arguments, [&](const Row& row) {
        if (entries.empty() || entries.back().number != row.integer("number")) {
            entries.push_back({{row.as<LedgerCause>("cause"), row.text("key"), row.text("subject"), row.integer("step"),
                                row.text("actor"), row.text("reason")},
                               row.integer("number"),
                               row.integer("time_ms")});
        }
        entries.back().amounts[row.text("item")] = row.integer("amount");
        entries.back().balances[row.text("item")] = row.integer("balance");
    });
    return entries;
}

}  // namespace

std::optional<Wallet> read(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    Wallet::Balances balances;
    std::optional<std::int64_t> last_entry;
    db.run(
        "SELECT (SELECT max(number) FROM ledger WHERE player = $1) AS last_entry, b.item, b.balance, b.since_ms, "
        "b.refill_ms, b.most, b.unlimited FROM players p LEFT JOIN balances b ON b.player = p.id "
        "WHERE p.id = $1 AND p.deleted = 0 AND p.bot = 0",
        {player}, [&](const Row& row) {
            last_entry = row.integer("last_entry");
            if (row.is_null("item")) return;
            balances[row.text("item")] = {row.integer("balance"),
                                          row.integer("since_ms"),
                                          {row.integer("refill_ms"), row.integer("most"), row.text("unlimited")}};
        });
    if (!last_entry) return std::nullopt;
    return Wallet(player, utc_ms, std::move(balances), *last_entry);
}

void store(Database& db, const Wallet& wallet) {
    for (const auto& [item, balance] : wallet.balances()) {
        if (!balance.changed) continue;
        const ItemTiming& timing = balance.timing;
        db.run(
            "INSERT INTO balances (player, item, balance, since_ms, refill_ms, most, unlimited) "
            "VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (player, item) DO UPDATE SET "
            "balance = $3, since_ms = $4, refill_ms = $5, most = $6, unlimited = $7",
            {wallet.player(), item, balance.count, balance.since_ms, timing.refill_ms, timing.most,
             or_null(timing.unlimited)});
    }
    for (const LedgerEntry& entry : wallet.added()) {
        for (const auto& [item, amount] : entry.amounts) {
            db.run(
                "INSERT INTO ledger (player, number, item, amount, balance, time_ms, cause, key, subject, step, actor, "
                "reason) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
                {wallet.player(), entry.number, item, amount, entry.balances.at(item), entry.utc_ms, entry.cause,
                 or_null(entry.key), or_null(entry.subject), entry.step, or_null(entry.actor), or_null(entry.reason)});
        }
    }
}

std::vector<LedgerEntry> entries_with_key(Database& db, const PlayerId& player, std::string_view key) {
    // With the bare column, a planner might go through all of the player's rows to save the sorting.
    return select_entries(db, SELECT_LEDGER "WHERE player = $1 AND key = $2 ORDER BY number + 0", {player, key});
}

std::vector<LedgerEntry> entries_before(Database& db, const PlayerId& player, std::int64_t number, int count) {
    // The numbers have no gaps.
    return select_entries(
        db,
        SELECT_LEDGER
        "WHERE player = $1 AND number < $2 AND number > "
        "(SELECT max(number) FROM ledger WHERE player = $1 AND number < $2) - $3 ORDER BY number DESC",
        {player, number, count});
}

std::int64_t refilled_since(Database& db, const PlayerId& player, std::string_view item, std::string_view key) {
    return db.number(
        "SELECT CAST(coalesce(sum(amount), 0) AS BIGINT) FROM ledger "
        "WHERE player = $1 AND item = $3 AND cause = $4 "
        "AND number > (SELECT min(number + 0) FROM ledger WHERE player = $1 AND key = $2)",
        {player, key, item, LedgerCause::refill});
}

void erase_balances(Database& db, const PlayerId& player) {
    db.run("DELETE FROM balances WHERE player = $1", {player});
}

bool erase_some(Database& db, const PlayerId& player, int count) {
    db.run("DELETE FROM ledger WHERE player = $1 AND number > (SELECT max(number) FROM ledger WHERE player = $1) - $2",
           {player, count});
    return db.any("SELECT 1 FROM ledger WHERE player = $1 LIMIT 1", {player});
}

}  // namespace match3::server::wallets
