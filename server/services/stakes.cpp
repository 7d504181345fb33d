#include "server/services/stakes.hpp"

#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/stakes.hpp"
#include "server/services/payments.hpp"
#include "server/store/games.hpp"
#include "server/store/progress.hpp"
#include "server/store/wallets.hpp"

namespace match3::server {
namespace {

Posting posting_for(const StakedGame& game, LedgerCause cause, std::int64_t step = 0) {
    return {cause, to_hex(game.id), game.level, step};
}

/// Returns how many are still paid for.
std::size_t give_back_help(Wallet& wallet, const StakedGame& game, std::span<const LedgerEntry> entries,
                           const std::set<BoughtHelp>& received) {
    std::size_t kept = 0;
    for (const auto& [help, price] : help_paid_for(entries)) {
        if (received.contains(help)) {
            ++kept;
            continue;
        }
        const bool is_booster = help.cause == LedgerCause::booster;
        wallet.post(
            posting_for(game, is_booster ? LedgerCause::booster_returned : LedgerCause::continue_returned, help.step),
            price);
    }
    return kept;
}

/// A life that time has made up for meanwhile does not come back on top of a full stock. Otherwise a player could save
/// up lives without limit, in games left open.
void give_back_cost(Database& db, Wallet& wallet, const StakedGame& game, Items cost) {
    std::erase_if(cost, [](const auto& part) { return part.second == 0; });
    for (auto& [item, amount] : cost) {
        const auto held = wallet.balances().find(item);
        if (held == wallet.balances().end() || !held->second.timing.refills()) continue;
        const std::int64_t excess = held->second.count + amount - held->second.timing.most;
        if (excess <= 0) continue;
        std::int64_t refilled = wallets::refilled_since(db, game.player, item, to_hex(game.id));
        for (const LedgerEntry& unstored : wallet.added()) {
            if (unstored.cause == LedgerCause::refill && unstored.amounts.contains(item))
                refilled += unstored.amounts.at(item);
        }
        amount -= std::min({amount, excess, refilled});
    }
    wallet.post(posting_for(game, LedgerCause::cost_returned), std::move(cost));
}

OpenWallet open_for_game(Database& db, const StakedGame& game, std::int64_t utc_ms) {
    games::lock(db, game.id);
    return open_wallet(db, game.player, to_hex(game.id), utc_ms);
}

}  // namespace

std::optional<v1::Error> pay_for_help(Database& db, const StakedGame& game, const BoughtHelp& help, const Items& price,
                                      std::int64_t utc_ms) {
    OpenWallet open = open_for_game(db, game, utc_ms);
    if (!open.wallet) return no_such("player");
    const auto paid = help_paid_for(open.earlier);
    if (paid.contains(help)) return std::nullopt;
    if (auto error = check_funds(*open.wallet, price)) return error;
    open.wallet->post(posting_for(game, help.cause, help.step), scaled(price, -1));
    save_wallet(db, *open.wallet);
    staked_games::set_help_paid(db, game.number, paid.size() + 1);
    return std::nullopt;
}

void return_unused_help(Database& db, const StakedGame& game, const std::set<BoughtHelp>& received,
                        std::int64_t utc_ms) {
    OpenWallet open = open_for_game(db, game, utc_ms);
    if (!open.wallet) return;
    staked_games::set_help_paid(db, game.number, give_back_help(*open.wallet, game, open.earlier, received));
    save_wallet(db, *open.wallet);
}

void Settlement::read(Database& db, std::int64_t utc_ms) {
    const bool won = result_.verdict == Verdict::won;
    if (ending_ == nullptr || (!won && !ending_->received)) return;
    const StakedGame& game = ending_->game;
    together(db, {[&] { wallet_ = wallets::read(db, game.player, utc_ms); },
                  [&] {
                      if (won) stars_before_ = progress::stars_on(db, game.player, game.level);
                  },
                  [&] {
                      if (ending_->received) entries_ = wallets::entries_with_key(db, game.player, to_hex(game.id));
                  }});
}

void Settlement::store(Database& db) {
    if (!wallet_) return;
    if (ending_->received) give_back_help(*wallet_, ending_->game, entries_, *ending_->received);
    if (result_.verdict == Verdict::won) pay_for_win(db, *wallet_);
    save_wallet(db, *wallet_);
}

void Settlement::pay_for_win(Database& db, Wallet& wallet) const {
    const StakedGame& game = ending_->game;
    const Stakes stakes = decode_stakes(game.stakes);
    give_back_cost(db, wallet, game, stakes.cost);
    if (!stars_before_) wallet.post(posting_for(game, LedgerCause::first_win), stakes.first_win);
    if (const std::uint32_t before = stars_before_.value_or(0); result_.stars > before)
        wallet.post(posting_for(game, LedgerCause::stars, before), scaled(stakes.star, result_.stars - before));
    if (!stars_before_) wallet.post(posting_for(game, LedgerCause::chapter), stakes.chapter);
}

void return_stakes(Database& db, const std::vector<GameNumber>& games, std::int64_t utc_ms) {
    std::map<PlayerId, std::vector<StakedGame>> by_player;
    for (auto& game : together_for(db, games, [&](GameNumber number) { return staked_games::find(db, number); })) {
        if (game) by_player[game->player].push_back(*game);
    }
    together_for(db, std::vector(by_player.begin(), by_player.end()), [&](const auto& players_games) {
        for (const StakedGame& game : players_games.second) {
            OpenWallet open = open_wallet(db, game.player, to_hex(game.id), utc_ms);
            if (!open.wallet || open.find(LedgerCause::cost_returned) != nullptr) continue;
            give_back_help(*open.wallet, game, open.earlier, {});
            give_back_cost(db, *open.wallet, game, decode_stakes(game.stakes).cost);
            save_wallet(db, *open.wallet);
        }
    });
}

void revert_rewards(Database& db, const GameListing& game, bool voided, std::int64_t utc_ms) {
    if (!game.has_stakes) return;
    OpenWallet open = open_wallet(db, game.seats.at(0).player, to_hex(game.id), utc_ms);
    const auto times = [&](LedgerCause cause) { return std::ranges::count(open.earlier, cause, &LedgerEntry::cause); };
    const bool taken_back = times(LedgerCause::game_voided) > times(LedgerCause::void_undone);
    if (!open.wallet || taken_back == voided) return;
    open.wallet->post({voided ? LedgerCause::game_voided : LedgerCause::void_undone, to_hex(game.id), game.level},
                      scaled(rewards_in(open.earlier), voided ? -1 : 1));
    save_wallet(db, *open.wallet);
}

}  // namespace match3::server
