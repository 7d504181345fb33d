#pragma once

// The opponent that the server itself plays. It keeps no state, so a restart does not disturb it.

#include "match3/rules/game.hpp"

namespace match3::server {

/// When the bot makes the move that is this seat's to make. `salt` varies the pace between games.
[[nodiscard]] GameTime bot_moves_at(const Game& game, Seat seat, const Turns& turns, std::uint64_t salt);

/// It looks only at each swap's first wave, which is little enough work for the node's thread.
[[nodiscard]] Swap bot_swap(const Sight& sight, std::uint64_t whim);

}  // namespace match3::server
