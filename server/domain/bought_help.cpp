#include "server/domain/bought_help.hpp"

#include "server/domain/wallet.hpp"

namespace match3::server {

std::set<BoughtHelp> help_received(const Game& game) {
    std::set<BoughtHelp> received;
    Boosters unused = game.ending() ? game.standing(0).boosters : Boosters();
    // NOLINTNEXTLINE(modernize-loop-convert): Debian's clang cannot compile the standard library's views
    for (auto grant = game.grants().rbegin(); grant != game.grants().rend(); ++grant) {
        if (!is_from_stock(*grant)) continue;
        if (unused[grant->booster] != 0) {
            --unused[grant->booster];
        } else {
            received.insert(
                {LedgerCause::booster, static_cast<std::int64_t>(grant->key), std::string(name(grant->booster))});
        }
    }
    for (std::int64_t offer = 1; offer <= std::ssize(game.answered_offers()); ++offer) {
        if (game.answered_offers()[offer - 1] != 0) received.insert({LedgerCause::continue_bought, offer});
    }
    return received;
}

std::map<BoughtHelp, Items> help_paid_for(std::span<const LedgerEntry> entries) {
    using enum LedgerCause;
    std::map<BoughtHelp, Items> paid;
    for (const LedgerEntry& each : entries) {
        const bool is_booster = each.cause == booster || each.cause == booster_returned;
        if (!is_booster && each.cause != continue_bought && each.cause != continue_returned) continue;
        const BoughtHelp help{is_booster ? booster : continue_bought, each.step,
                              is_booster ? each.amounts.begin()->first : ""};
        Items& price = paid[help];
        add_items(price, scaled(each.amounts, -1));
        std::erase_if(price, [](const auto& part) { return part.second == 0; });
        if (price.empty()) paid.erase(help);
    }
    return paid;
}

Items rewards_in(std::span<const LedgerEntry> entries) {
    using enum LedgerCause;
    Items rewards;
    for (const LedgerEntry& each : entries) {
        if (each.cause == first_win || each.cause == stars || each.cause == chapter) add_items(rewards, each.amounts);
    }
    return rewards;
}

}  // namespace match3::server
