#pragma once

#include <optional>
#include <vector>

#include "match3/model/diff.hpp"
#include "view/motion.hpp"

namespace match3::client {

/// A block's way down in a wave.
struct Fall {
    Point from;
    Position to;
    /// Nothing for a new piece.
    std::optional<Position> source;
    std::vector<Movement> slides;
    match3_time lands = 0;

    [[nodiscard]] float height() const { return std::abs(center(to).y - from.y); }
    /// Where it is when it has dropped by a part of its height.
    [[nodiscard]] Point at(float part) const;
};

/// Those that moved and those that entered, with no times yet.
[[nodiscard]] std::vector<Fall> falls(const Grid& grid, const Wave& wave);

/// Lands them all under one gravity, the longest after `duration`.
void time_falls(std::vector<Fall>& falls, match3_time release, match3_time duration);

[[nodiscard]] float longest(const std::vector<Fall>& falls);

}  // namespace match3::client
