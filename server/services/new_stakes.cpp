#include "server/services/new_stakes.hpp"

#include "match3/game_folder/game_folder.hpp"
#include "match3/v1/play.pb.h"
#include "server/messages/errors.hpp"
#include "server/services/payments.hpp"
#include "server/store/wallets.hpp"

namespace match3::server {

NewStakes::NewStakes(const Catalog& catalog, const GameRequest& request, const Catalog::Entry& level)
    : player_(request.seats.at(0).player), economy_(catalog.economy(player_)), level_(level.id) {
    const bool in_campaign = spec_of(request.mode).levels == LevelSource::campaign;
    if (economy_.items.empty() || request.order || request.seats.size() != 1) return;
    if (!in_campaign && !request.bought_help) return;

    if (in_campaign) {
        const std::vector<std::size_t>& starts = catalog.chapter_starts();
        const auto chapter =
            static_cast<std::size_t>(std::ranges::upper_bound(starts, level.place.value()) - starts.begin() - 1);
        stakes_.cost = economy_.campaign_cost;
        stakes_.first_win = economy_.first_win.at(chapter);
        stakes_.star = economy_.star.at(chapter);
        if (level.id == catalog.game().chapters[chapter].levels.back()) stakes_.chapter = economy_.chapter.at(chapter);
    }
    const auto client_has = [&](v1::Capability capability) {
        return (request.capabilities.value_or(0) >> capability & 1) != 0;
    };
    stakes_.boosters_from_stock = client_has(v1::CAPABILITY_WALLET) && client_has(v1::CAPABILITY_RULES_2);
    if (client_has(v1::CAPABILITY_WALLET) && client_has(v1::CAPABILITY_CONTINUE) &&
        !economy_.continue_prices.steps.empty()) {
        stakes_.continue_prices = economy_.continue_prices;
        stakes_.continue_moves = economy_.continue_moves;
    }
    bytes_ = encode_stakes(stakes_);
}

void NewStakes::read(Database& db, std::int64_t utc_ms) {
    if (!bytes_.empty()) wallet_ = wallets::read(db, player_, utc_ms);
}

std::optional<v1::Error> NewStakes::check_cost() {
    if (bytes_.empty()) return std::nullopt;
    if (!wallet_) return no_such("player");
    // From here on the wallet knows all that the game's end needs of the items.
    wallet_->follow(economy_.items);
    if (Items due = wallet_->after_spells(stakes_.cost); due != stakes_.cost) {
        stakes_.cost = std::move(due);
        bytes_ = encode_stakes(stakes_);
    }
    return check_funds(*wallet_, stakes_.cost);
}

void NewStakes::take_cost(Database& db, const GameId& game) {
    if (!wallet_) return;
    wallet_->post({LedgerCause::game_cost, to_hex(game), level_}, scaled(stakes_.cost, -1));
    if (!stakes_.cost.empty() || wallet_->was_out_of_date()) save_wallet(db, *wallet_);
}

Terms NewStakes::added_to(Terms terms) const {
    if (stakes_.boosters_from_stock) terms.takes_grants = true;
    if (!stakes_.continue_prices.steps.empty()) terms.continue_seconds = economy_.continue_seconds;
    return terms;
}

}  // namespace match3::server
