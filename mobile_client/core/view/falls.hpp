#pragma once

#include <optional>
#include <vector>

#include "view/motion.hpp"
#include "wire/messages.hpp"

namespace match3::client {

/// A block's way in a wave.
struct Fall {
    /// A straight part of the way.
    struct Leg {
        enum class Kind : std::uint8_t {
            open,
            /// From the middle of one cell into its edge, and out of the other's edge to its middle.
            portal,
            /// It waits its turn unseen, and comes out of the edge of the cell at `to`.
            spawner,
        };

        Point from;
        Point to;
        Kind kind = Kind::open;

        [[nodiscard]] float length() const { return kind == Kind::portal ? 1 : client::length(to - from); }
    };

    Position to;
    /// Nothing for a new piece.
    std::optional<Position> source;
    std::vector<Leg> legs;
    /// Of all its legs.
    float length = 0;
    match3_time lands = 0;

    /// Adds `block` where it is after a part of its way: twice within a portal, and not at all within a spawner.
    void draw(match3_sprite block, float part, Point down, Sprites& sprites) const;
};

/// Those that moved and those that entered, with no times yet.
[[nodiscard]] std::vector<Fall> falls(const Grid& grid, const Terrain& terrain, const Wave& wave);

/// Lands them all under one gravity, the longest after `duration`.
void time_falls(std::vector<Fall>& falls, match3_time release, match3_time duration);

[[nodiscard]] float longest(const std::vector<Fall>& falls);

}  // namespace match3::client
