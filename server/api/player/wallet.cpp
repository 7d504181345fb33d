// A player's own wallet, and the shop.

#include "match3/game_folder/translations.hpp"
#include "server/api/wallet_routes.hpp"
#include "server/api/wallet_views.hpp"
#include "server/db/together.hpp"
#include "server/domain/bought_help.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/items.hpp"
#include "server/messages/stakes.hpp"
#include "server/services/game_factory.hpp"
#include "server/services/payments.hpp"
#include "server/store/listings.hpp"
#include "server/store/stakes.hpp"

namespace match3::server::wallet_api {
namespace {

v1::Shop shop_of(const Economy& economy, const Translator& translator) {
    v1::Shop shop;
    for (const ItemKind& kind : economy.items) {
        v1::ShopItem& item = *shop.add_items();
        item.set_item(kind.name);
        item.set_name(translator.text(translation_key(kind), kind.title));
        item.set_picture(kind.picture);
        item.set_most(static_cast<std::uint32_t>(kind.timing.most));
        item.set_refill_seconds(static_cast<std::uint32_t>(kind.timing.refill_ms / 1'000));
        item.set_unlimited(kind.timing.unlimited);
    }
    for (const ShopOffer& sold : economy.offers) {
        v1::ShopOffer& offer = *shop.add_offers();
        offer.set_offer(sold.name);
        offer.set_name(translator.text(translation_key(sold), sold.title));
        write_items(sold.price, *offer.mutable_price());
        write_items(sold.gives, *offer.mutable_gives());
    }
    write_items(economy.campaign_cost, *shop.mutable_campaign_cost());
    for (const Items& reward : economy.streak) write_items(reward, *shop.add_streak()->mutable_items());
    return shop;
}

/// Runs `change` on the caller's wallet.
template <class Change>
Answer change_own_wallet(const Call& call, const Change& change) {
    return Answer::commit([catalog = call.services.node.catalog(), change](Database& db, const Caller& caller) {
        const Customer customer{caller.account.id, catalog.economy(caller.account.id), caller.utc_ms};
        return show_outcome(db, change(db, customer), customer.economy, Audience::player);
    });
}

void write_game_stakes(const StakedGame& game, const std::vector<LedgerEntry>& entries, v1::GameStakes& out) {
    const Stakes stakes = decode_stakes(game.stakes);
    write_stakes(stakes, *out.mutable_stakes());
    for (const LedgerEntry& entry : entries) write_ledger_entry(entry, Audience::player, *out.add_entries());
    const auto bought = std::ranges::count_if(
        help_paid_for(entries), [](const auto& paid) { return paid.first.cause == LedgerCause::continue_bought; });
    write_items(stakes.continue_prices.at(static_cast<std::size_t>(bought)), *out.mutable_continue_price());
}

}  // namespace

Answer get_wallet(const Call& call) {
    return wallet_of(call, std::nullopt);
}

Answer list_ledger(const Call& call) {
    return ledger_of(call, std::nullopt);
}

Answer get_shop(const Call& call) {
    const auto show = [catalog = call.services.node.catalog(), language = parameter(call.parameters, "language")](
                          Database&, const Caller& caller) {
        return json(shop_of(catalog.economy(caller.account.id), Translator(catalog.game(), language)));
    };
    return Answer::query(show).gzipped();
}

Answer purchase(const Call& call, const v1::PurchaseRequest& asked) {
    if (auto error = check_key(asked.request_key())) return *error;
    if (asked.offer().empty()) return malformed("offer must name one of those that GET /api/v1/shop lists");
    return change_own_wallet(call, [asked](Database& db, const Customer& customer) {
        return buy_offer(db, customer, asked.request_key(), asked.offer(), read_items(asked.price()));
    });
}

Answer collect_reward(const Call& call) {
    return change_own_wallet(call, collect_streak);
}

Answer get_stakes(const Call& call) {
    return Answer::query([catalog = call.services.node.catalog(), id = call.id](Database& db, const Caller& caller) {
        const PlayerId& player = caller.account.id;
        const auto game = listings::find(db, id);
        if (!game || game->seat_of(player) == nullptr) return failure(no_such("game"));
        std::optional<StakedGame> staked;
        OpenWallet open;
        together(db, {[&] { staked = staked_games::find(db, game->number); },
                      [&] { open = open_wallet(db, player, to_hex(id), caller.utc_ms); }});
        if (!open.wallet) return failure(no_such("player"));
        v1::GameStakes shown;
        if (staked) write_game_stakes(*staked, open.earlier, shown);
        open.wallet->follow(catalog.economy(player).items);
        write_wallet(db, *open.wallet, catalog.economy(player), *shown.mutable_wallet());
        return json(shown);
    });
}

}  // namespace match3::server::wallet_api
