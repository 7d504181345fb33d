#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <unordered_map>

#include "server/domain/world.hpp"

namespace match3::server {

/// Allows a steady rate, and a burst after a quiet spell.
class RateLimiter {
public:
    /// `count` in each `period`, and as many as `burst_periods` periods' worth at once. A count of 0 allows all.
    bool allow(Time now, int count, Time period, int burst_periods) {
        if (count == 0) return true;
        const Time paid_until = std::max(paid_until_, now) + period / count;
        if (paid_until > now + period * burst_periods) return false;
        paid_until_ = paid_until;
        return true;
    }

    [[nodiscard]] bool rested(Time now) const { return paid_until_ <= now; }

private:
    Time paid_until_ = Time::min();
};

/// A rate for each of many, in bounded memory.
template <class Key>
class RateLimiters {
public:
    bool allow(const Key& key, Time now, int per_minute, int burst_minutes = 1) {
        if (per_minute == 0) return true;
        if (by_key_.size() >= max_tracked) {
            std::erase_if(by_key_, [&](const auto& entry) { return entry.second.rested(now); });
            // With this many at work, counting each no longer helps anyway.
            if (by_key_.size() >= max_tracked / 2) by_key_.clear();
        }
        return by_key_[key].allow(now, per_minute, std::chrono::minutes(1), burst_minutes);
    }

private:
    static constexpr std::size_t max_tracked = 100'000;

    std::unordered_map<Key, RateLimiter> by_key_;
};

using AddressLimiter = RateLimiters<std::string>;

}  // namespace match3::server
