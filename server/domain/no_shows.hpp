#pragma once

#include <cstdint>

namespace match3::server {

/// Games from the queue that a player did not get ready for. Each costs somebody else their wait.
struct NoShows {
    std::int64_t count = 0;
    std::int64_t last_ms = 0;

    /// Without those that have been forgiven by then.
    [[nodiscard]] NoShows at(std::int64_t utc_ms) const;
    [[nodiscard]] NoShows with_one_more(std::int64_t utc_ms) const;
    /// Until when the player may not queue, given the wait after a first.
    [[nodiscard]] std::int64_t barred_until_ms(std::int64_t first_wait_ms) const;
};

}  // namespace match3::server
