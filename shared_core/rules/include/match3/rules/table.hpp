#pragma once

#include <array>
#include <cstdint>

#include "match3/rules/board.hpp"
#include "match3/rules/random.hpp"

namespace match3 {

/// A board in play, with the hidden state that decides what comes next. Seats may share one, or have one each.
struct Table {
    /// Deals the board.
    Table(const Level& level, const Seed& game_seed);
    /// Takes up a board in play. No piece that the level lists enters any more.
    Table(const Board& seen, const SwapSet& seen_legal, const Seed& imagined);

    Board board;
    SwapSet legal;
    /// 0 as dealt, and one more with each update.
    std::uint32_t number = 0;

    Seed seed;
    std::array<Stream, max_board_side> refills;
    /// How many of the level's listed pieces have entered each lane.
    std::array<std::uint16_t, max_board_side> listed_used{};
    Stream shuffles{Purpose::shuffle};
    Stream flyers{Purpose::flyer};
    Stream growth{Purpose::growth};
    Stream generators{Purpose::generator};
};

}  // namespace match3
