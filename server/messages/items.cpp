#include "server/messages/items.hpp"

namespace match3::server {

static_assert(static_cast<int>(LedgerCause::gift) == v1::LEDGER_CAUSE_GIFT);

void write_items(const Items& items, ItemMap& out) {
    for (const auto& [item, amount] : items)
        out[item] = static_cast<std::int32_t>(std::clamp<std::int64_t>(amount, INT32_MIN, INT32_MAX));
}

Items read_items(const ItemMap& map) {
    Items items;
    for (const auto& part : map) items[part.first] = part.second;
    return items;
}

void write_ledger_entry(const LedgerEntry& entry, Audience audience, v1::LedgerEntry& out) {
    out.set_number(static_cast<std::uint32_t>(entry.number));
    out.mutable_time()->set_seconds(entry.utc_ms / 1'000);
    out.mutable_time()->set_nanos(static_cast<std::int32_t>(entry.utc_ms % 1'000 * 1'000'000));
    out.set_cause(static_cast<v1::LedgerCause>(entry.cause));
    write_items(entry.amounts, *out.mutable_items());
    write_items(entry.balances, *out.mutable_balances());
    out.set_key(entry.key);
    out.set_subject(entry.subject);
    out.set_step(static_cast<std::uint32_t>(entry.step));
    if (audience != Audience::staff) return;
    out.set_by(entry.actor);
    out.set_reason(entry.reason);
}

}  // namespace match3::server
