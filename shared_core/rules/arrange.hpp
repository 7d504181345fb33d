#pragma once

// Putting pieces on a board so that it has no match and a legal swap: the deal and the shuffle.

#include "match3/model/diff.hpp"
#include "match3/rules/table.hpp"

namespace match3 {

// Generous, since a level is refused when it runs out: a board with one way in a hundred still deals.
inline constexpr int max_deal_tries = 1'000;
// Once for moving the pieces, and once more for giving them new colors.
inline constexpr int max_shuffle_tries = 100;

/// Colors the level's random cells. Returns false, with the board as it was, if no try succeeds.
[[nodiscard]] bool deal(const Level& level, Board& board, const Seed& seed);

/// Also finds the table's legal swaps. Returns false, with the board as it was, if no try succeeds. `diff` may be null.
[[nodiscard]] bool shuffle(const Level& level, Table& table, Diff* diff);

}  // namespace match3
