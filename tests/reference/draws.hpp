#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "match3/rules/random.hpp"

namespace match3::reference {

/// One stream of random draws, from libsodium's ChaCha20 so that it shares no code with the core's.
class Draws {
public:
    Draws(const Seed& seed, std::uint32_t purpose, std::uint32_t index);

    int byte();
    int below(int count);

    template <class Item>
    Item one_of(const std::vector<Item>& items) {
        return items[below(static_cast<int>(items.size()))];
    }

private:
    Seed seed_;
    std::array<std::uint8_t, 12> nonce_{};
    std::vector<std::uint8_t> bytes_;
    std::size_t used_ = 0;
};

}  // namespace match3::reference
