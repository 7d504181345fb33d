#include "boosts.hpp"

#include <algorithm>

#include "arrange.hpp"
#include "firing.hpp"
#include "making.hpp"

namespace match3 {
namespace {

bool hold_the_same(const Board& board, Swap swap) {
    const Cell from = board.cell(swap.from);
    const Cell to = board.cell(swap.to);
    return from.block == to.block && from.counter == to.counter;
}

/// Tries it on a copy, so that a refusal uses up no draw.
bool shuffle_changes(const Level& level, Table table) {
    const Grid before = table.board.grid();
    return shuffle(level, table, nullptr) && table.board.grid() != before;
}

void place_starting_specials(const Level& level, Table& table, Diff* diff) {
    if (diff != nullptr) diff->aftermath.emplace();
    for (const Behavior behavior : special_behaviors) {
        if (!level.makes(behavior)) continue;
        const auto placed = turn_into_special(level, table, behavior, table.shuffles);
        if (placed && diff != nullptr) diff->aftermath->changed.push_back(*placed);
    }
}

/// What a hammer, a row or a column hits, as offsets from its cell.
Area reach_of(Booster booster) {
    const int across = booster == Booster::row ? max_board_side - 1 : 0;
    const int along = booster == Booster::column ? max_board_side - 1 : 0;
    return {-across, -along, across, along};
}

bool hits_anything(const Level& level, const Board& board, Position at, Area reach) {
    const CellSet reached(
        {std::max(at.x + reach.left, 0), std::max(at.y + reach.top, 0)},
        {std::min(at.x + reach.right, board.width() - 1), std::min(at.y + reach.bottom, board.height() - 1)});
    const CellSet hittable = reached & board.hittable();
    return hittable != board.proof_against_specials(level, hittable);
}

}  // namespace

std::optional<Refusal> refuse(const Level& level, const Table& table, const Standing& standing, Boost boost) {
    const Booster booster = boost.booster();
    if (booster < all_boosters.front() || booster > all_boosters.back() || standing.boosters[booster] == 0) {
        return Refusal::no_booster;
    }
    const Board& board = table.board;
    bool has_effect = false;
    switch (booster) {
        case Booster::hammer:
        case Booster::row:
        case Booster::column:
            if (!board.contains(boost.cells().from)) return Refusal::out_of_bounds;
            has_effect = hits_anything(level, board, boost.cells().from, reach_of(booster));
            break;
        case Booster::free_swap:
            if (const auto refusal = refuse(level, table, boost.cells()); refusal && refusal != Refusal::no_match) {
                return refusal;
            }
            if (boost.cells().is_tap()) return Refusal::not_adjacent;
            has_effect = !hold_the_same(board, boost.cells()) || is_combination(board, boost.cells());
            break;
        case Booster::shuffle: has_effect = shuffle_changes(level, table); break;
        case Booster::extra_moves: has_effect = standing.moves + standing.moves_left < max_moves_per_game; break;
        case Booster::starting_specials:
            has_effect = standing.moves == 0 && level.makes_specials() && !board.with_trait(trait::plain).empty();
            break;
    }
    return has_effect ? std::nullopt : std::optional(Refusal::no_effect);
}

Cascade use(const Level& level, Table& table, Standing& standing, Boost boost, Diff* diff) {
    switch (boost.booster()) {
        case Booster::hammer:
        case Booster::row:
        case Booster::column:
            return resolve_hit(level, table, standing.targets_left, boost.cells().from, reach_of(boost.booster()),
                               diff);
        case Booster::free_swap: return resolve_swap(level, table, standing.targets_left, boost.cells(), diff);
        case Booster::shuffle: return {.shuffled = shuffle(level, table, diff)};
        case Booster::extra_moves: return {.gains = {.moves = moves_per_extra_moves}};
        case Booster::starting_specials: place_starting_specials(level, table, diff); break;
    }
    return {};
}

}  // namespace match3
