#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace match3::server {

/// One player in one experiment, with all that its report knows of them.
struct Participant {
    std::string experiment;
    std::string arm;
    bool running = false;
    std::int64_t joined_ms = 0;
    std::uint32_t games = 0;
    /// The games that the win rate rests on.
    std::uint32_t tries = 0;
    std::uint32_t wins = 0;
    bool came_back = false;
    /// By the item.
    std::map<std::string, std::uint32_t> spent;
};

}  // namespace match3::server
