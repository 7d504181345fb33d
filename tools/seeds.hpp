#pragma once

#include "match3/rules/random.hpp"

namespace match3::tools {

/// The number's eight bytes, the lowest first, and then zeros.
inline Seed seed_from(std::uint64_t number) {
    Seed seed{};
    for (int i = 0; i < 8; ++i) seed[i] = static_cast<std::uint8_t>(number >> 8 * i);
    return seed;
}

}  // namespace match3::tools
