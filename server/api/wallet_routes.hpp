#pragma once

// The handlers of wallet.proto.

#include "match3/v1/wallet.pb.h"
#include "server/api/call.hpp"

namespace match3::server::wallet_api {

// For players.
Answer get_wallet(const Call& call);
Answer list_ledger(const Call& call);
Answer get_shop(const Call& call);
Answer purchase(const Call& call, const v1::PurchaseRequest& asked);
Answer collect_reward(const Call& call);
Answer get_stakes(const Call& call);

// For staff and backends.
Answer get_players_wallet(const Call& call);
Answer list_players_ledger(const Call& call);
Answer grant(const Call& call, const v1::GrantItemsRequest& asked);
Answer refund(const Call& call, const v1::RefundGrantRequest& asked);

}  // namespace match3::server::wallet_api
