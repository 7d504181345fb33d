#pragma once

// What every move is answered with, written straight to bytes. They are those that the schema's own classes would give.

#include <string>

#include "server/play/live_game.hpp"

namespace match3::server {

// The game must have started.

/// A `ServerMessage`, which stays valid until the next call on this thread. `diff` is what the input did to this
/// seat's board.
[[nodiscard]] std::string_view encode_update(const LiveGame& live, Seat seat, const Input& input, const Diff& diff);
[[nodiscard]] std::string encode_state(const LiveGame& live, Seat seat, GameTime time);

}  // namespace match3::server
