// Players' wallets, for staff and backends.

#include "server/api/wallet_routes.hpp"
#include "server/api/wallet_views.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/items.hpp"
#include "server/services/game_factory.hpp"

namespace match3::server::wallet_api {
namespace {

constexpr std::size_t max_grant_reason_bytes = 1'000;

Result<Posting, v1::Error> read_posting(const Call& call, const std::string& key, const std::string& reason) {
    if (auto error = check_key(key)) return *error;
    if (reason.find_first_not_of(' ') == std::string::npos || reason.size() > max_grant_reason_bytes ||
        !is_plain_text(reason))
        return malformed("reason must be 1 to 1,000 bytes of UTF-8, with no control characters");
    return Posting{.key = key, .actor = call.actor.label(), .reason = reason};
}

/// Runs `change` on the wallet of the player in the path.
template <class Change>
Answer change_players_wallet(const Call& call, const Change& change) {
    return Answer::commit(
        [catalog = call.services.node.catalog(), player = call.id, change](Database& db, const Caller& caller) {
            const Customer customer{player, catalog.economy(player), caller.utc_ms};
            return show_outcome(db, change(db, customer), customer.economy, Audience::staff);
        });
}

}  // namespace

Answer get_players_wallet(const Call& call) {
    return wallet_of(call, call.id);
}

Answer list_players_ledger(const Call& call) {
    return ledger_of(call, call.id);
}

Answer grant(const Call& call, const v1::GrantItemsRequest& asked) {
    const auto posting = read_posting(call, asked.request_key(), asked.reason());
    if (!posting) return posting.error();
    const Items items = read_items(asked.items());
    if (items.empty()) return malformed(R"(items must name what to grant, as in {"coins": 100})");
    if (std::ranges::any_of(items, [](const auto& part) { return part.second < 1 || part.second > max_amount; })) {
        return malformed("each amount must be from 1 to " + std::to_string(max_amount) +
                         "; POST /admin/v1/players/PLAYER_ID/refunds takes a grant back");
    }
    return change_players_wallet(call, [posting = *posting, items](Database& db, const Customer& customer) {
        return grant_items(db, customer, posting, items);
    });
}

Answer refund(const Call& call, const v1::RefundGrantRequest& asked) {
    const auto posting = read_posting(call, asked.request_key(), asked.reason());
    if (!posting) return posting.error();
    return change_players_wallet(call, [posting = *posting](Database& db, const Customer& customer) {
        return refund_grant(db, customer, posting);
    });
}

}  // namespace match3::server::wallet_api
