#include "match3/rules/table.hpp"

#include "arrange.hpp"

namespace match3 {

Table::Table(const Level& level, const Seed& game_seed) : board(level, level.spec().board), seed(game_seed) {
    for (int x = 0; x < max_board_side; ++x) refills[x] = Stream(Purpose::refill, x);
    // Level::make has seen the zero seed deal, so even a level that seldom deals gives every game a board.
    MATCH3_CHECK(deal(level, board, seed) || deal(level, board, Seed{}));
    legal = legal_swaps(level, board);
}

Table::Table(const Board& seen, const SwapSet& seen_legal, const Seed& imagined)
    : board(seen), legal(seen_legal), seed(imagined) {
    for (int x = 0; x < max_board_side; ++x) refills[x] = Stream(Purpose::refill, x);
    listed_used.fill(max_refill_per_column);
}

}  // namespace match3
