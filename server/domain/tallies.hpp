#pragma once

// How a player's games add up to their score on a leaderboard.

#include "server/domain/leaderboard.hpp"

namespace match3::server {

/// What one game gives a player on one leaderboard, or several games together. For a rating it is the change.
struct Share {
    std::int64_t value = 0;
    std::int64_t utc_ms = 0;
    GameId game{};
};

[[nodiscard]] std::int64_t share_of(Tally tally, Verdict verdict, std::int64_t score, std::int64_t rating_change);

/// What the earlier games' value becomes with one more's.
[[nodiscard]] std::int64_t tallied(Tally tally, std::optional<std::int64_t> earlier, std::int64_t value);

/// The time and the game are those that last changed the value.
[[nodiscard]] std::optional<Share> tallied(Tally tally, std::vector<Share> shares);

}  // namespace match3::server
