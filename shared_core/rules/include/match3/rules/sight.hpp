#pragma once

#include <memory>

#include "match3/rules/board.hpp"
#include "match3/rules/random.hpp"
#include "match3/rules/standing.hpp"

namespace match3 {

/// All that a seat can see of a game. It holds nothing of the seed, or of which pieces come next.
struct Sight {
    std::shared_ptr<const Level> level;
    Board board;
    SwapSet legal;
    Standing standing;
};

/// The standing after a legal swap's first wave alone. Only where flyers land depends on the `imagined` seed.
/// `after`, if there is one, gets the board, whose new pieces come from that seed too.
[[nodiscard]] Standing after_first_wave(const Sight& sight, Swap swap, const Seed& imagined, Board* after = nullptr);

}  // namespace match3
