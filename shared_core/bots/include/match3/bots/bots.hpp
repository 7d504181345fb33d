#pragma once

// Ways to choose a swap. They get what a player can see, never a game or its seed.

#include <cstdint>

#include "match3/rules/board.hpp"

namespace match3 {

/// Some legal swap, not the best, and always the same one for the same board. `legal` must not be empty.
[[nodiscard]] Swap hint(const SwapSet& legal, std::uint32_t board_checksum);

/// Plays each legal swap as often as any other.
class RandomBot {
public:
    explicit RandomBot(std::uint64_t seed) : state_(seed) {}

    /// `legal` must not be empty.
    Swap choose(const SwapSet& legal);

private:
    std::uint64_t state_;
};

}  // namespace match3
