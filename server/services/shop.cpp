#include "server/services/shop.hpp"

#include "server/db/together.hpp"
#include "server/domain/leaderboard.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/items.hpp"
#include "server/services/inbox.hpp"
#include "server/services/payments.hpp"
#include "server/store/feed.hpp"
#include "server/store/players.hpp"
#include "server/store/wallets.hpp"

namespace match3::server {
namespace {

/// The player did not ask for a grant or a refund here, and so has to be told.
void tell_player(Database& db, const Customer& customer, LedgerCause cause, const Items& amounts) {
    if (cause != LedgerCause::grant && cause != LedgerCause::refund) return;
    v1::InboxMessage message;
    write_items(amounts, *message.mutable_grant()->mutable_items());
    message.mutable_grant()->set_refund(cause == LedgerCause::refund);
    post_message(db, customer.player, message, customer.utc_ms);
}

/// `decide` gives the amounts, or refuses. If the change was made before, `is_same` must hold of that entry instead.
template <class IsSame, class Decide>
WalletOutcome change_once(Database& db, const Customer& customer, const Posting& posting, IsSame is_same,
                          Decide decide) {
    OpenWallet open = open_wallet(db, customer.player, posting.key, customer.utc_ms);
    if (!open.wallet) return no_such("player");
    Wallet& wallet = *open.wallet;
    wallet.follow(customer.economy.items);
    if (const LedgerEntry* earlier = open.find(posting.cause)) {
        if (!is_same(*earlier)) return make_error(v1::ERROR_CODE_CONFLICT, "another request has used this requestKey");
        return WalletChange{std::move(wallet), *earlier};
    }
    const Result<Items, v1::Error> amounts = decide(open);
    if (!amounts) return amounts.error();
    for (const auto& [item, amount] : *amounts) {
        if (amount > 0 && wallet.count(item) + amount > max_balance)
            return make_error(v1::ERROR_CODE_FULL, "a player may have " + std::to_string(max_balance) + " " + item);
    }
    wallet.post(posting, *amounts);
    save_wallet(db, wallet);
    tell_player(db, customer, posting.cause, *amounts);
    feed::add(db, {.kind = EventKind::wallet_changed,
                   .utc_ms = customer.utc_ms,
                   .value = wallet.last_entry(),
                   .player = customer.player});
    LedgerEntry entry = wallet.added().back();
    return WalletChange{std::move(wallet), std::move(entry)};
}

bool any_earlier_entry(const LedgerEntry& /*earlier*/) {
    return true;
}

std::optional<v1::Error> check_granted_items(const Economy& economy, const Items& items) {
    if (economy.items.empty()) return malformed("the game has no items; game.toml names them in [items]");
    for (const auto& part : items) {
        if (economy.find_item(part.first) != nullptr || booster_named(part.first)) continue;
        std::string known;
        for (const ItemKind& kind : economy.items) known += kind.name + ", ";
        return malformed("there is no item \"" + part.first.substr(0, max_item_name_length) + "\"; the game has " +
                         known + "and any booster");
    }
    return std::nullopt;
}

/// The days in a row that this day's reward made, or 0 if it was not collected.
std::int64_t streak_on(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    for (const LedgerEntry& entry : wallets::entries_with_key(db, player, day_name(utc_ms))) {
        if (entry.cause == LedgerCause::streak) return entry.step;
    }
    return 0;
}

}  // namespace

WalletOutcome buy_offer(Database& db, const Customer& customer, const std::string& key, const std::string& offer,
                        const Items& price_seen) {
    const auto decide = [&](const OpenWallet& open) -> Result<Items, v1::Error> {
        const ShopOffer* sold = customer.economy.find_offer(offer);
        if (sold == nullptr) return no_such("offer");
        if (!price_seen.empty() && price_seen != sold->price)
            return make_error(v1::ERROR_CODE_STALE, "the offer has another price by now");
        if (auto error = check_funds(open.wallet.value(), sold->price)) return *error;
        Items amounts = sold->gives;
        add_items(amounts, scaled(sold->price, -1));
        return amounts;
    };
    return change_once(
        db, customer, {LedgerCause::purchase, key, offer},
        [&](const LedgerEntry& earlier) { return earlier.subject == offer; }, decide);
}

WalletOutcome grant_items(Database& db, const Customer& customer, Posting posting, const Items& items) {
    posting.cause = LedgerCause::grant;
    const auto decide = [&](const OpenWallet&) -> Result<Items, v1::Error> {
        if (auto error = check_granted_items(customer.economy, items)) return *error;
        return items;
    };
    WalletOutcome outcome = change_once(
        db, customer, posting, [&](const LedgerEntry& earlier) { return earlier.amounts == items; }, decide);
    // It may have been paid for.
    if (outcome) players::keep_for_ever(db, customer.player);
    return outcome;
}

WalletOutcome refund_grant(Database& db, const Customer& customer, Posting posting) {
    posting.cause = LedgerCause::refund;
    return change_once(db, customer, posting, any_earlier_entry,
                       [](const OpenWallet& open) -> Result<Items, v1::Error> {
                           const LedgerEntry* grant = open.find(LedgerCause::grant);
                           if (grant == nullptr) return no_such("grant");
                           return scaled(grant->amounts, -1);
                       });
}

Streak read_streak(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    const auto days = together_for(db, std::array{utc_ms, utc_ms - day_ms},
                                   [&](std::int64_t time_ms) { return streak_on(db, player, time_ms); });
    return {days[0] != 0 ? days[0] : days[1], days[0] != 0};
}

WalletOutcome collect_streak(Database& db, const Customer& customer) {
    const std::vector<Items>& rewards = customer.economy.streak;
    if (rewards.empty()) return make_error(v1::ERROR_CODE_SWITCHED_OFF, "this game has no daily reward");
    players::lock(db, {customer.player});
    const std::int64_t before = streak_on(db, customer.player, customer.utc_ms - day_ms);
    return change_once(db, customer, {LedgerCause::streak, day_name(customer.utc_ms), "", before + 1},
                       any_earlier_entry,
                       [&](const OpenWallet&) { return rewards[static_cast<std::size_t>(before) % rewards.size()]; });
}

}  // namespace match3::server
