#include "server/play/house_bot.hpp"

#include <algorithm>

#include "match3/bots/bots.hpp"
#include "match3/bots/thinking.hpp"

namespace match3::server {
namespace {

// From when the board has settled.
constexpr GameTime least_thought{1'200};
constexpr GameTime most_thought{3'200};
// A person overlooks the best swap too.
constexpr std::uint64_t one_careless_move_in = 3;

}  // namespace

GameTime bot_moves_at(const Game& game, Seat seat, const Turns& turns, std::uint64_t salt) {
    const Standing& standing = game.standing(seat);
    const std::uint64_t scattered = (salt * 1'009 + standing.moves) * 0x9e3779b97f4a7c15 >> 32;
    GameTime thought = least_thought + GameTime(scattered) % (most_thought - least_thought);
    // However short an operator makes the turns, it misses none.
    if (game.turn()) thought = std::min(thought, GameTime(std::chrono::seconds(turns.seconds)) / (turns.moves + 2));
    return standing.settled + thought;
}

Swap bot_swap(const Sight& sight, std::uint64_t whim) {
    return whim % one_careless_move_in == 0 ? RandomBot(whim).choose(sight.legal) : greedy_swap(sight, whim);
}

}  // namespace match3::server
