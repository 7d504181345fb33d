#pragma once

#include <cstdint>

namespace match3::server {

/// Since the process started.
struct Counters {
    std::uint64_t moves = 0;
    std::uint64_t refusals = 0;
    std::uint64_t games_created = 0;
    std::uint64_t games_ended = 0;
    std::uint64_t commits = 0;
    std::uint64_t failed_commits = 0;
};

}  // namespace match3::server
