#pragma once

// A game as the messages of play.proto, so that the client core shows a replay just as it shows live play.
// The core checks each update against its checksum, as it does the server's.

#include <string>

#include "match3/rules/game.hpp"

namespace match3::viewer {

/// A `Snapshot` with only its cells and its state. The rest never changes, and the page has it from the record.
[[nodiscard]] std::string encode_position(const Game& game, Seat seat);

/// A `ServerMessage` with the `Update` that `input` caused at the seat's board. `diff` is what it did there.
[[nodiscard]] std::string encode_update(const Game& game, Seat seat, const Input& input, const Diff& diff);

}  // namespace match3::viewer
