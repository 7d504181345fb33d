#include "server/domain/wallet.hpp"

#include <algorithm>

namespace match3::server {
namespace {

// A century. It keeps a time within the schema's range, whatever was granted or taken back.
constexpr std::int64_t longest_item_wait_ms = std::int64_t{100} * 365 * 24 * 3'600'000;

std::int64_t after_periods(std::int64_t since_ms, std::int64_t periods, std::int64_t period_ms) {
    return since_ms + std::min(periods, longest_item_wait_ms / period_ms) * period_ms;
}

}  // namespace

std::int64_t Balance::reaches_ms(std::int64_t wanted) const {
    return after_periods(since_ms, wanted - count, timing.refill_ms);
}

std::int64_t Balance::ends_ms() const {
    return after_periods(since_ms, count, spell_minute_ms);
}

Wallet::Wallet(const PlayerId& player, std::int64_t utc_ms, Balances stored, std::int64_t last_entry)
    : player_(player), utc_ms_(utc_ms), balances_(std::move(stored)), last_entry_(last_entry) {
    pass_time();
}

void Wallet::pass_time() {
    for (auto& [item, balance] : balances_) {
        const bool refills = balance.is_refilling();
        if (!refills && !balance.is_running()) continue;
        const std::int64_t period_ms = refills ? balance.timing.refill_ms : spell_minute_ms;
        const std::int64_t room = refills ? balance.timing.most - balance.count : balance.count;
        const std::int64_t periods = std::min((utc_ms_ - balance.since_ms) / period_ms, room);
        // Another node's clock may be ahead of this one's.
        if (periods <= 0) continue;
        balance.since_ms += periods * period_ms;
        enter({.cause = refills ? LedgerCause::refill : LedgerCause::spell_ran, .step = balance.timing.most},
              {{item, refills ? periods : -periods}});
    }
}

void Wallet::follow(std::span<const ItemKind> kinds) {
    Items starts;
    for (const ItemKind& kind : kinds) {
        const bool is_new = !balances_.contains(kind.name);
        if (is_new && kind.start == 0 && kind.timing == ItemTiming{}) continue;
        Balance& balance = balances_[kind.name];
        if (!is_new && balance.timing == kind.timing) continue;
        if (!balance.is_refilling() && !balance.is_running()) balance.since_ms = utc_ms_;
        balance.timing = kind.timing;
        balance.changed = was_out_of_date_ = true;
        if (is_new && kind.start != 0) starts[kind.name] = kind.start;
    }
    if (!was_out_of_date_) return;
    post({LedgerCause::start}, std::move(starts));
    pass_time();
}

void Wallet::post(Posting posting, Items amounts) {
    if (amounts.empty()) return;
    for (const auto& part : amounts) {
        Balance& balance = balances_[part.first];
        // No time is saved up while an item is full, and a spell starts when it is given.
        if (!balance.is_refilling() && !balance.is_running()) balance.since_ms = utc_ms_;
    }
    enter(std::move(posting), std::move(amounts));
}

void Wallet::enter(Posting posting, Items amounts) {
    LedgerEntry entry{std::move(posting), ++last_entry_, utc_ms_, std::move(amounts)};
    for (const auto& [item, amount] : entry.amounts) {
        Balance& balance = balances_.at(item);
        balance.count += amount;
        balance.changed = true;
        entry.balances[item] = balance.count;
    }
    added_.push_back(std::move(entry));
}

std::int64_t Wallet::count(std::string_view item) const {
    const auto found = balances_.find(item);
    return found != balances_.end() ? found->second.count : 0;
}

Items Wallet::after_spells(Items cost) const {
    for (const auto& [item, balance] : balances_) {
        if (balance.is_running() && cost.contains(balance.timing.unlimited)) cost[balance.timing.unlimited] = 0;
    }
    return cost;
}

std::optional<std::string> Wallet::shortfall(const Items& price) const {
    for (const auto& [item, amount] : price) {
        if (amount > 0 && count(item) < amount) return item;
    }
    return std::nullopt;
}

Items scaled(Items items, std::int64_t factor) {
    for (auto& part : items) part.second *= factor;
    return items;
}

void add_items(Items& sum, const Items& more) {
    for (const auto& [item, amount] : more) sum[item] += amount;
}

}  // namespace match3::server
