#pragma once

// Plain numbers that only the node's thread touches. They become metrics when somebody asks.

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

#include "match3/rules/game.hpp"
#include "server/domain/world.hpp"

namespace match3::server {

struct Histogram {
    static constexpr std::array<std::int64_t, 14> bounds_us{500,       1'000,     2'500,     5'000,     10'000,
                                                            25'000,    50'000,    100'000,   250'000,   500'000,
                                                            1'000'000, 2'500'000, 5'000'000, 10'000'000};

    void add(Time time) {
        ++counts[std::lower_bound(bounds_us.begin(), bounds_us.end(), time.count()) - bounds_us.begin()];
        sum += time;
        ++total;
    }

    /// The last is for all above the bounds.
    std::array<std::uint64_t, bounds_us.size() + 1> counts{};
    Time sum{};
    std::uint64_t total = 0;
};

/// How often each of the node's and the routes' limits has been hit.
struct LimitsHit {
    std::uint64_t message_rate = 0;
    std::uint64_t request_rate = 0;
    std::uint64_t json_depth = 0;
    std::uint64_t guest_rate = 0;
    std::uint64_t account_rate = 0;
    std::uint64_t transfer_rate = 0;
    std::uint64_t start_rate = 0;
    std::uint64_t unfinished_games = 0;
    std::uint64_t silence = 0;
    std::uint64_t watchers = 0;
    std::uint64_t room_guesses = 0;
    std::uint64_t rooms = 0;
};

/// Since the process started.
struct Counters {
    /// By the schema's `RefusalReason`.
    std::map<int, std::uint64_t> refusals;
    /// From a move's being played until its answer leaves.
    Histogram move_times;
    /// Of the commits that succeeded.
    Histogram commit_times;
    std::uint64_t failed_commits = 0;
    /// Received from other nodes' players.
    std::uint64_t relayed_moves = 0;
    /// Of the database, or of the whole process.
    std::uint64_t stalls = 0;
    std::map<Mode, std::uint64_t> games_created;
    std::map<Mode, std::uint64_t> games_finished;
    LimitsHit limits_hit;
    /// Not a count of happenings: how many wait for repair, as last read from the database.
    std::int64_t games_set_aside = 0;
};

}  // namespace match3::server
