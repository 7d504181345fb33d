#include "boosts.hpp"

#include "arrange.hpp"
#include "firing.hpp"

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
    Board& board = table.board;
    if (diff != nullptr) diff->aftermath.emplace();
    for (const auto& [behavior, made] :
         {std::pair(Behavior::line, Made::row_line), std::pair(Behavior::blast, Made::blast),
          std::pair(Behavior::bomb, Made::bomb), std::pair(Behavior::flyer, Made::flyer)}) {
        const CellSet pieces = board.with_trait(trait::plain);
        if (!level.makes(behavior) || pieces.empty()) continue;
        const Position at = pieces.nth(table.shuffles.below(table.seed, pieces.count()));
        const Made kind = made == Made::row_line && (at.x + at.y) % 2 != 0 ? Made::column_line : made;
        board.put(level, at, {level.special(kind, level.profile(board.block(at)).color)});
        if (diff != nullptr) diff->aftermath->changed.push_back({at, board.cell(at)});
    }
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
            if (!board.contains(boost.cells().from)) return Refusal::out_of_bounds;
            has_effect = board.hittable().has(boost.cells().from);
            break;
        case Booster::free_swap:
            if (const auto refusal = refuse(table, boost.cells()); refusal && refusal != Refusal::no_match) {
                return refusal;
            }
            has_effect = !hold_the_same(board, boost.cells()) || is_combination(board, boost.cells());
            break;
        case Booster::row:
        case Booster::column: break;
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
        case Booster::hammer: return resolve_hit(level, table, standing.targets_left, boost.cells().from, diff);
        case Booster::free_swap: return resolve_swap(level, table, standing.targets_left, boost.cells(), diff);
        case Booster::row:
        case Booster::column: break;
        case Booster::shuffle: return {.shuffled = shuffle(level, table, diff)};
        case Booster::extra_moves: return {.gains = {.moves = moves_per_extra_moves}};
        case Booster::starting_specials: place_starting_specials(level, table, diff); break;
    }
    return {};
}

}  // namespace match3
