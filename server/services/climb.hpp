#pragma once

#include "server/store/challenges.hpp"

namespace match3::server {

/// A challenge with all that it takes from a game of one seat: the level, the time limit, the score and how that rose.
/// Nothing if the replay cannot be played. Neither the seed nor a move is among that, so it gives no board away.
[[nodiscard]] std::optional<StoredChallenge> challenge_from(std::string_view replay);

}  // namespace match3::server
