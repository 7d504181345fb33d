#pragma once

// Items and the ledger as the schema's messages.

#include "match3/v1/items.pb.h"
#include "server/domain/ledger.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

using ItemMap = google::protobuf::Map<std::string, std::int32_t>;

/// An amount beyond the schema's range is shown as the nearest within it.
void write_items(const Items& items, ItemMap& out);
[[nodiscard]] Items read_items(const ItemMap& map);
void write_ledger_entry(const LedgerEntry& entry, Audience audience, v1::LedgerEntry& out);

}  // namespace match3::server
