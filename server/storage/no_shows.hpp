#pragma once

// Games from the queue that a player did not get ready for. Each costs somebody else their wait.

#include "server/storage/store.hpp"

namespace match3::server {

struct NoShows {
    /// Those that have not been forgiven.
    std::int64_t count = 0;
    std::int64_t last_ms = 0;

    /// Until when the player may not queue, given the wait after a first.
    [[nodiscard]] std::int64_t barred_until_ms(std::int64_t first_wait_ms) const;
};

[[nodiscard]] NoShows find_no_shows(Store& store, const PlayerId& player, std::int64_t utc_ms);
void add_no_show(Store& store, const PlayerId& player, std::int64_t utc_ms);

}  // namespace match3::server
