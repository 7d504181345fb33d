#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace match3::tools {

struct DetectionOptions {
    int players = 10'000;
    int games = 100;
    std::uint32_t seed = 1;
    /// Empty: all of them.
    std::vector<std::string> groups;
    int other_best_percent = 80;
};

/// Returns 1 if an aim is missed, like the commands of commands.hpp.
int evaluate_detection(const DetectionOptions& options, bool json);

}  // namespace match3::tools
