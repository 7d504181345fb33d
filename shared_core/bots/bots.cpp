#include "match3/bots/bots.hpp"

namespace match3 {
namespace {

/// Among at most 408 swaps and taps, 32 bits leave no bias worth having.
Swap pick(const SwapSet& legal, std::uint32_t fraction) {
    return legal.nth(static_cast<int>(std::uint64_t{fraction} * static_cast<std::uint64_t>(legal.count()) >> 32));
}

}  // namespace

Swap hint(const SwapSet& legal, std::uint32_t board_checksum) {
    return pick(legal, board_checksum);
}

Swap RandomBot::choose(const SwapSet& legal) {
    // The high half of a linear congruential generator with Knuth's constants. A bot has nothing to hide.
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return pick(legal, static_cast<std::uint32_t>(state_ >> 32));
}

}  // namespace match3
