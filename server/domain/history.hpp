#pragma once

// How a database is found to have lost commits, as after a failover to a standby that lacked them.

#include <array>
#include <limits>

#include "server/domain/feed.hpp"

namespace match3::server {

/// What the database has acknowledged of one epoch. A database loses commits only from the end, so the last of each
/// writer stands for all before it.
struct Receipt {
    static constexpr std::size_t max_writers = 8;

    /// The latest when the epoch began, newest first.
    std::vector<TimelineId> timelines;
    Epoch epoch = 0;
    /// Random, since another history may have an epoch of the same number.
    std::int64_t id = 0;
    /// The last commit with a row in the log, or 0.
    CommitNumber logged = 0;
    /// How many others each writer has made.
    std::array<std::int64_t, max_writers> marked{};

    friend bool operator==(const Receipt&, const Receipt&) = default;
};

/// What a restore has undone: all that happened between two times.
struct Loss {
    std::int64_t from_ms = 0;
    std::int64_t until_ms = 0;
    /// Later games were made after the loss, so nobody can have seen their seeds.
    GameNumber last_game = std::numeric_limits<GameNumber>::max();
    /// Nobody said that the database is a backup: a commit was found missing.
    bool noticed = false;
};

}  // namespace match3::server
