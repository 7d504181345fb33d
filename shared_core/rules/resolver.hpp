#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "match3/rules/game.hpp"
#include "scoring.hpp"

namespace match3 {

/// Why a swap of two neighbors is not among the legal ones.
[[nodiscard, gnu::noinline]] inline Refusal why_illegal(const Level& level, const Board& board, Swap swap) {
    const bool movable = board.is(swap.from, trait::swaps) && board.is(swap.to, trait::swaps);
    return movable && level.walls().beside(CellSet(swap.from)).has(swap.to) ? Refusal::no_match
                                                                            : Refusal::not_swappable;
}

/// Why the board refuses the swap, if it does.
[[nodiscard, gnu::always_inline]] inline std::optional<Refusal> refuse(const Level& level, const Table& table,
                                                                       Swap swap) {
    const Board& board = table.board;
    const auto [from, to] = swap;
    if (!board.contains(from) || !board.contains(to)) return Refusal::out_of_bounds;
    const int down = std::abs(from.y - to.y);
    if (std::abs(from.x - to.x) + down != 1) {
        return swap.is_tap() && table.legal.taps.has(from) ? std::nullopt : std::optional(Refusal::not_adjacent);
    }
    // Which way a swap goes is as good as random, so it is no branch.
    const CellSet& legal = *std::array{&table.legal.with_right, &table.legal.with_below}[down];
    if (legal.has({std::min(from.x, to.x), std::min(from.y, to.y)})) return std::nullopt;
    return why_illegal(level, board, swap);
}

/// What a swap or a booster did to the board.
struct Cascade {
    int waves = 0;
    Gains gains;
    bool cleared_growth = false;
    /// A group had four cells or more. It is only looked for on request.
    bool matched_four = false;
    /// False if the wave limit left a match standing.
    bool settled = true;
    bool shuffled = false;
    bool sent_flyers = false;
    /// The kinds of floor that lost a layer, as bits.
    std::uint8_t worn_floors = 0;
};

struct ResolveOptions {
    int max_waves = max_waves_per_move;
    bool spots_fours = false;
    /// The goal has been met, and stays so whatever comes onto the board.
    bool after_goal = false;
};

// These run waves until the board has settled, and lower `targets_left`. `diff` may be null, and then nothing is
// allocated. They write over the diff's first waves, and leave any beyond those of the cascade.

/// Both blocks must be ones that swap. A tap fires any special.
Cascade resolve_swap(const Level& level, Table& table, TargetCounts& targets_left, Swap swap, Diff* diff,
                     ResolveOptions options = {});
/// A booster hits the cells of `area`, as offsets from `at`.
Cascade resolve_hit(const Level& level, Table& table, TargetCounts& targets_left, Position at, Area area, Diff* diff);

}  // namespace match3
