#include "server/services/payments.hpp"

#include "match3/game_folder/economy.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/services/experiments.hpp"
#include "server/store/players.hpp"
#include "server/store/wallets.hpp"

namespace match3::server {

const LedgerEntry* OpenWallet::find(LedgerCause cause) const {
    const auto found = std::ranges::find(earlier, cause, &LedgerEntry::cause);
    return found != earlier.end() ? &*found : nullptr;
}

OpenWallet open_wallet(Database& db, const PlayerId& player, std::string_view key, std::int64_t utc_ms) {
    players::lock(db, {player});
    OpenWallet open;
    together(db, {[&] { open.wallet = wallets::read(db, player, utc_ms); },
                  [&] { open.earlier = wallets::entries_with_key(db, player, key); }});
    return open;
}

void save_wallet(Database& db, const Wallet& wallet) {
    wallets::store(db, wallet);
    note_spending(db, wallet.player(), wallet.added());
}

bool pay(Database& db, const Catalog& catalog, const PlayerId& player, const Posting& posting, const Items& items,
         std::int64_t utc_ms) {
    if (items.empty()) return true;
    OpenWallet open = open_wallet(db, player, posting.key, utc_ms);
    if (!open.wallet || open.find(posting.cause) != nullptr) return false;
    open.wallet->follow(catalog.economy(player).items);
    open.wallet->post(posting, items);
    save_wallet(db, *open.wallet);
    return true;
}

void begin_wallet(Database& db, const Catalog& catalog, const PlayerId& player, std::int64_t utc_ms) {
    const auto& kinds = catalog.economy(player).items;
    if (kinds.empty()) return;
    players::lock(db, {player});
    auto wallet = wallets::read(db, player, utc_ms);
    if (!wallet) return;
    wallet->follow(kinds);
    if (wallet->was_out_of_date()) save_wallet(db, *wallet);
}

std::optional<v1::Error> charge(Database& db, const Catalog& catalog, const PlayerId& player, const Posting& posting,
                                const Items& cost, std::int64_t utc_ms) {
    if (cost.empty()) return std::nullopt;
    OpenWallet open = open_wallet(db, player, posting.key, utc_ms);
    if (!open.wallet) return no_such("player");
    if (open.find(posting.cause) != nullptr) return std::nullopt;
    open.wallet->follow(catalog.economy(player).items);
    const Items due = open.wallet->after_spells(cost);
    if (auto error = check_funds(*open.wallet, due)) return error;
    open.wallet->post(posting, scaled(due, -1));
    save_wallet(db, *open.wallet);
    return std::nullopt;
}

bool take_back(Database& db, const PlayerId& player, const Posting& posting, LedgerCause original,
               std::int64_t utc_ms) {
    OpenWallet open = open_wallet(db, player, posting.key, utc_ms);
    const LedgerEntry* made = open.find(original);
    if (!open.wallet || made == nullptr || open.find(posting.cause) != nullptr) return false;
    open.wallet->post(posting, scaled(made->amounts, -1));
    save_wallet(db, *open.wallet);
    return true;
}

std::optional<v1::Error> check_funds(const Wallet& wallet, const Items& price) {
    const auto item = wallet.shortfall(price);
    if (!item) return std::nullopt;
    const std::int64_t needed = price.at(*item);
    v1::Error error =
        make_error(v1::ERROR_CODE_NOT_ENOUGH_ITEMS, "not enough " + *item + ": this takes " + std::to_string(needed) +
                                                        ", and the player has " + std::to_string(wallet.count(*item)));
    error.set_item(*item);
    const auto held = wallet.balances().find(*item);
    if (held != wallet.balances().end() && held->second.is_refilling() && needed <= held->second.timing.most) {
        const std::int64_t wait_ms = held->second.reaches_ms(needed) - wallet.utc_ms();
        error.set_retry_after_seconds(static_cast<std::uint32_t>((wait_ms + 999) / 1'000));
    }
    return error;
}

}  // namespace match3::server
