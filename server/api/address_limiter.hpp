#pragma once

#include <string>
#include <unordered_map>

#include "server/node/limits.hpp"

namespace match3::server {

/// A rate for each client's address, in bounded memory.
class AddressLimiter {
public:
    bool allow(const std::string& address, Time now, int per_minute) {
        if (by_address_.size() >= max_addresses_tracked) {
            std::erase_if(by_address_, [&](const auto& entry) { return entry.second.rested(now); });
            // With this many addresses at work, counting by address no longer helps anyway.
            if (by_address_.size() >= max_addresses_tracked / 2) by_address_.clear();
        }
        return by_address_[address].allow(now, per_minute, std::chrono::minutes(1), 1);
    }

private:
    static constexpr std::size_t max_addresses_tracked = 100'000;

    std::unordered_map<std::string, RateLimiter> by_address_;
};

}  // namespace match3::server
