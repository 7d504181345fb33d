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

void Pairing::remove(Ticket ticket) {
    waiting_.erase(ticket);
    apart_.erase(apart_.lower_bound({ticket, 0}), apart_.lower_bound({ticket + 1, 0}));
}

// In the order of arrival, each looks among those before it that are still alone. Their windows are at least as wide as
// its own, so only its own has to be checked, and only against its two neighbors in rating, passing over those
// from whom it is kept apart.
std::vector<std::pair<Pairing::Ticket, Pairing::Ticket>> Pairing::take_pairs(Time now, std::size_t most) {
    std::vector<std::pair<Ticket, Ticket>> pairs;
    std::multimap<int, Ticket> alone;
    for (auto next = waiting_.begin(); next != waiting_.end() && pairs.size() < most; ++next) {
        const auto& [ticket, waiter] = *next;
        const auto gap = [rating = waiter.rating](const auto& other) { return std::abs(other->first - rating); };
        const auto may_meet = [this, later = ticket](const auto& other) {
            return !apart_.contains({later, other.second});
        };
        const auto middle = alone.lower_bound(waiter.rating);
        auto nearest = std::find_if(middle, alone.end(), may_meet);
        const auto below = std::find_if(std::make_reverse_iterator(middle), alone.rend(), may_meet);
        if (below != alone.rend() && (nearest == alone.end() || gap(below) < gap(nearest)))
            nearest = std::prev(below.base());
        if (nearest == alone.end() || gap(nearest) > window_after(now - waiter.since)) {
            alone.emplace(waiter.rating, ticket);
        } else {
            pairs.emplace_back(nearest->second, ticket);
            alone.erase(nearest);
        }
    }
    for (const auto& [first, second] : pairs) {
        waiting_.erase(first);
        waiting_.erase(second);
    }
    return pairs;
}

}  // namespace match3::server
