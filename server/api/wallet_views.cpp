#include "server/api/wallet_views.hpp"

#include "server/domain/leaderboard.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/items.hpp"
#include "server/services/payments.hpp"
#include "server/store/players.hpp"
#include "server/store/wallets.hpp"

namespace match3::server::wallet_api {
namespace {

constexpr int usual_entries_per_page = 100;
constexpr int max_entries_per_page = 1'000;

/// Which of a wallet's new entries an answer needs stored.
enum class Stored : std::uint8_t { starts, all };
using ShowWallet = std::function<Response(Database&, const Wallet&, const Economy&)>;

/// Mostly a query is enough. But what a player has once been shown as their start is theirs, whatever is published
/// later, so then a commit follows.
Answer with_wallet(const Call& call, const std::optional<PlayerId>& named, Stored needed, const ShowWallet& show) {
    const Catalog& catalog = call.services.node.catalog();
    const auto look = [catalog, named, needed, show](Database& db, const Caller& caller,
                                                     Access access) -> std::optional<Response> {
        const PlayerId player = named.value_or(caller.account.id);
        if (access == Access::write) players::lock(db, {player});
        auto wallet = wallets::read(db, player, caller.utc_ms);
        if (!wallet) return failure(no_such("player"));
        const Economy& economy = catalog.economy(player);
        wallet->follow(economy.items);
        if (wallet->was_out_of_date() || (needed == Stored::all && !wallet->added().empty())) {
            if (access == Access::read) return std::nullopt;
            save_wallet(db, *wallet);
        }
        return show(db, *wallet, economy);
    };
    const auto found = std::make_shared<std::optional<Response>>();
    const auto query = [look, found](Database& db, const Caller& caller) {
        *found = look(db, caller, Access::read);
        return nothing();
    };
    return Answer::query(query).then_defer(
        [&services = call.services, look, found](const Caller& caller, const Reply& reply) {
            if (*found) return reply(std::move(**found));
            reply_from_commit(
                services, reply, [look, caller](Database& db) { return look(db, caller, Access::write).value(); },
                "token " + to_hex(caller.token));
        });
}

}  // namespace

void write_wallet(Database& db, const Wallet& wallet, const Economy& economy, v1::Wallet& out) {
    Items counts;
    for (const ItemKind& kind : economy.items) counts[kind.name] = 0;
    for (const auto& [item, balance] : wallet.balances()) {
        if (balance.count != 0) counts[item] = balance.count;
        if (balance.is_refilling()) {
            v1::ItemRefill& refill = *out.add_refills();
            refill.set_item(item);
            write_time(balance.reaches_ms(balance.count + 1), *refill.mutable_next());
            write_time(balance.reaches_ms(balance.timing.most), *refill.mutable_full());
        } else if (balance.is_running()) {
            v1::Spell& spell = *out.add_spells();
            spell.set_item(item);
            spell.set_unlimited(balance.timing.unlimited);
            write_time(balance.ends_ms(), *spell.mutable_ends());
        }
    }
    write_items(counts, *out.mutable_items());
    write_time(wallet.utc_ms(), *out.mutable_now());
    out.set_last_entry(static_cast<std::uint32_t>(wallet.last_entry()));
    if (economy.streak.empty()) return;
    const Streak streak = read_streak(db, wallet.player(), wallet.utc_ms());
    out.mutable_streak()->set_days(static_cast<std::uint32_t>(streak.days));
    out.mutable_streak()->set_collected_today(streak.collected_today);
    write_time((wallet.utc_ms() / day_ms + 1) * day_ms, *out.mutable_streak()->mutable_next_day());
}

Response show_outcome(Database& db, const WalletOutcome& outcome, const Economy& economy, Audience audience) {
    if (!outcome) return failure(outcome.error());
    v1::Wallet shown;
    write_wallet(db, outcome->wallet, economy, shown);
    write_ledger_entry(outcome->entry, audience, *shown.mutable_entry());
    return json(shown);
}

Answer wallet_of(const Call& call, const std::optional<PlayerId>& player) {
    return with_wallet(call, player, Stored::starts, [](Database& db, const Wallet& wallet, const Economy& economy) {
        v1::Wallet shown;
        write_wallet(db, wallet, economy, shown);
        return json(shown);
    });
}

Answer ledger_of(const Call& call, const std::optional<PlayerId>& player) {
    const auto count = read_limit(call.parameters, usual_entries_per_page, max_entries_per_page);
    if (!count) return count.error();
    const std::string given = parameter(call.parameters, "before");
    const auto before = given.empty() ? INT64_MAX : natural_number(given);
    if (!before) return malformed("before must be the number of an entry");
    const Audience audience = player ? Audience::staff : Audience::player;
    const auto show = [before = *before, count = *count, audience](Database& db, const Wallet& wallet, const Economy&) {
        v1::ListLedgerResponse page;
        const std::vector<LedgerEntry> entries = wallets::entries_before(db, wallet.player(), before, count);
        for (const LedgerEntry& entry : entries) write_ledger_entry(entry, audience, *page.add_entries());
        if (!entries.empty() && entries.back().number > 1) page.set_next(std::to_string(entries.back().number));
        return json(page);
    };
    return with_wallet(call, player, Stored::all, show);
}

}  // namespace match3::server::wallet_api
