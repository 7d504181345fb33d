#include "prospects.hpp"

#include <algorithm>

#include "work.hpp"

namespace match3 {
namespace {

// The weights were chosen by trying them on the campaign. A level's rating depends on them; no stored game does.
constexpr std::int64_t for_a_win = 1'000'000;
constexpr int for_a_move = 150;
constexpr int for_color = 35;
// A goal that asks for few of a color asks for a scarce one.
constexpr int for_all_of_a_color = 1'500;
constexpr int for_block = 60;
constexpr int for_special_asked = 300;
constexpr int for_jelly = 50;
constexpr int for_jelly_at_an_edge = 20;
constexpr int for_treasure = 150;
constexpr int for_ingredient = 900;
constexpr int for_row_to_fall = 60;
constexpr int for_growth_to_come = 400;
constexpr int for_layer = 25;
constexpr int for_special = 90;
constexpr int for_bomb = 260;
constexpr int for_neighboring_specials = 120;
constexpr int for_countdown_at_one = 2'400;

int for_one_of(const Level& level, const Target& target) {
    if (std::holds_alternative<Color>(target.what)) {
        return std::max(for_color, for_all_of_a_color / static_cast<int>(target.count));
    }
    if (std::holds_alternative<Target::Treasures>(target.what)) return for_treasure;
    if (!target.counts_blocks()) return for_jelly;
    const Behavior behavior = behavior_of(level, target);
    if (behavior == Behavior::ingredient) return for_ingredient;
    return is_special(behavior) ? for_special_asked : for_block;
}

int specials_among(const Level& level, const Board& board, CellSet cells) {
    int count = 0;
    for (const Position at : cells) count += level.profile(board.block(at)).special() ? 1 : 0;
    return count;
}

/// What the board's lie adds to the plain count of an open target.
int lie_of(const Level& level, const Board& board, const Target& target, int left) {
    if (std::holds_alternative<Color>(target.what)) return 0;
    const bool is_jelly = std::holds_alternative<Target::Jelly>(target.what);
    if (!target.counts_blocks() && !is_jelly) return -for_jelly * work_left(level, board, target, left);
    const CellSet cells = board.counting_for(level, target);
    if (is_jelly) {
        // Fewer matches pass through a cell with fewer neighbors that move.
        const CellSet moving = board.with_trait(trait::falls);
        int lacking = 0;
        for (const CellSet beside : {moving.left(), moving.right(), moving.up(), moving.down()}) {
            lacking += (cells - beside).count();
        }
        const CellSet covered = cells & (board.locks() | board.with_trait(trait::layered));
        return -for_jelly_at_an_edge * lacking - for_jelly * covered.count();
    }
    return for_row_to_fall * way_made(level, board, target, left) - for_block * work_left(level, board, target, left) +
           for_special_asked / 2 * specials_among(level, board, cells);
}

/// A growth comes only from another. So a target that asks for more than the board holds needs some to spread, and is
/// lost with the last one.
std::int64_t growth_lacking(const Level& level, const Board& board, const Target& target, int left) {
    if (target.all || !level.has(Behavior::growth) || behavior_of(level, target) != Behavior::growth) return 0;
    const int standing = board.counting_for(level, target).count();
    return standing == 0 ? for_a_win : std::int64_t{for_growth_to_come} * std::max(left - standing, 0);
}

int specials_in_hand(const Level& level, const Board& board) {
    if (!level.uses(trait::special)) return 0;
    const CellSet specials = board.with_trait(trait::special);
    const int pairs = (specials & specials.left()).count() + (specials & specials.up()).count();
    return for_special * specials.count() + (for_bomb - for_special) * board.with_trait(trait::bomb).count() +
           for_neighboring_specials * std::min(pairs, 2);
}

int hindrances(const Level& level, const Board& board) {
    int cost = 0;
    for (const Position at : board.locks()) cost += for_layer * layers_of(board.cell(at).cover);
    for (const Position at : board.with_trait(trait::layered) | board.locks()) {
        if (level.profile(board.block(at)).layers != 0) cost += for_layer * board.cell(at).counter;
    }
    for (const Position at : board.with_behavior(level, Behavior::countdown)) {
        cost += for_countdown_at_one / std::max<int>(board.cell(at).counter, 1);
    }
    return cost;
}

}  // namespace

std::int64_t prospects(const Game& game) {
    const Level& level = game.level();
    const Goal& goal = level.spec().goal;
    const Board& board = game.board(0);
    const Standing& standing = game.standing(0);

    const bool points_matter = goal.targets.empty() || standing.score < goal.score;
    std::int64_t value = points_matter ? standing.score : goal.score + (standing.score - goal.score) / 20;
    for (std::size_t i = 0; i < goal.targets.size(); ++i) {
        const int left = standing.targets_left[i];
        if (left == 0) continue;
        value += lie_of(level, board, goal.targets[i], left) - left * for_one_of(level, goal.targets[i]);
        value -= growth_lacking(level, board, goal.targets[i], left);
    }
    if (const auto& ending = game.ending()) {
        return value + (ending->seats[0].verdict == Verdict::won ? for_a_win : -for_a_win);
    }

    // A special is worth nothing without the moves to fire it.
    constexpr int moves_to_use_specials = 4;
    const int usable = std::min<int>(static_cast<int>(standing.moves_left), moves_to_use_specials);
    value += specials_in_hand(level, board) * usable / moves_to_use_specials;
    if (level.is_elaborate()) value -= hindrances(level, board);
    return value + std::int64_t{for_a_move} * standing.moves_left;
}

}  // namespace match3
