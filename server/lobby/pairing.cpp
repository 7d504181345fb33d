#include "server/lobby/pairing.hpp"

#include <algorithm>
#include <cstdlib>

namespace match3::server {
namespace {

// Wider than any two ratings lie apart.
constexpr std::int64_t max_window = 10'000;

}  // namespace

int Pairing::window_after(Time waited) const {
    const std::int64_t seconds = std::chrono::floor<std::chrono::seconds>(waited).count();
    return static_cast<int>(std::min(first_window_ + widening_ * seconds, max_window));
}

// In the order of arrival, each looks among those before it that are still alone. Their windows are at least as wide as
// its own, so only its own has to be checked, and only against its two neighbors in rating.
std::vector<std::pair<Pairing::Ticket, Pairing::Ticket>> Pairing::take_pairs(Time now, std::size_t most) {
    std::vector<std::pair<Ticket, Ticket>> pairs;
    std::map<int, Ticket> alone;
    for (auto next = waiting_.begin(); next != waiting_.end() && pairs.size() < most; ++next) {
        const auto& [ticket, waiter] = *next;
        const auto gap = [rating = waiter.rating](auto other) { return std::abs(other->first - rating); };
        auto nearest = alone.lower_bound(waiter.rating);
        if (nearest != alone.begin() && (nearest == alone.end() || gap(std::prev(nearest)) < gap(nearest))) --nearest;
        if (nearest == alone.end() || gap(nearest) > window_after(now - waiter.since)) {
            alone.emplace(waiter.rating, ticket);
        } else {
            pairs.emplace_back(nearest->second, ticket);
            alone.erase(nearest);
        }
    }
    for (const auto& [first, second] : pairs) {
        remove(first);
        remove(second);
    }
    return pairs;
}

}  // namespace match3::server
