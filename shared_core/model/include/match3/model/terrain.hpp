#pragma once

// What a level's board has beside its cells' contents. None of it changes during a game. The values of the
// enumerations are those of the schema.

#include <cstdint>
#include <string>
#include <vector>

#include "match3/model/cell.hpp"

namespace match3 {

// Enough to join every lane of the largest board twice. It bounds the steps of a fall.
inline constexpr int max_portals = 32;
// The largest board, filled with treasures of two cells.
inline constexpr int max_treasures = max_cells / 2;
// Between every two cells of the largest board.
inline constexpr int max_walls = 2 * max_board_side * (max_board_side - 1);
// All the weights add up to less than two bytes can draw.
inline constexpr int max_spawns = 64;

/// Where blocks fall to. A lane is a column if that is down or up, and otherwise a row.
enum class Direction : std::uint8_t { down, up, left, right };

constexpr bool is_sideways(Direction direction) {
    return direction == Direction::left || direction == Direction::right;
}

constexpr Direction opposite(Direction direction) {
    return static_cast<Direction>(static_cast<int>(direction) ^ 1);
}

/// The lane's `x` or `y`.
constexpr int lane_of(Position at, Direction direction) {
    return is_sideways(direction) ? at.y : at.x;
}

/// The cell beside `at`, which may be off the board.
constexpr Position step(Position at, Direction direction) {
    return {at.x + int{direction == Direction::right} - int{direction == Direction::left},
            at.y + int{direction == Direction::down} - int{direction == Direction::up}};
}

/// Nothing is swapped or falls across it.
struct Wall {
    Position first;
    /// Right of the first, or below it.
    Position second;

    friend bool operator==(Wall, Wall) = default;
};

/// What falls out of one cell goes on in the other.
struct Portal {
    Position from;
    Position to;

    friend bool operator==(Portal, Portal) = default;
};

/// A kind of piece that random refills draw.
struct Spawn {
    Cell piece;
    std::uint32_t weight = 0;
    /// It is not drawn while the board holds this many of its profile. 0: no limit.
    std::uint32_t most = 0;

    friend bool operator==(Spawn, Spawn) = default;
};

/// A cell where new pieces enter.
struct Spawner {
    Position at;
    /// With none that can be drawn, it brings what the level does.
    std::vector<Spawn> spawns;

    friend bool operator==(const Spawner&, const Spawner&) = default;
};

/// An object under a rectangle of cells. It is found once none of them has a floor that does not spread.
struct Treasure {
    Position top_left;
    Position bottom_right;

    friend bool operator==(Treasure, Treasure) = default;
};

enum class Spread : std::uint8_t {
    /// It wears away, as jelly does.
    never,
    /// It never wears, and matches carry it to bare cells.
    with_matches,
    /// It wears, and takes a bare cell after each move that wears none of it.
    after_moves,
};

struct FloorKind {
    std::string token;
    Spread spread = Spread::never;

    friend bool operator==(const FloorKind&, const FloorKind&) = default;
};

struct CoverKind {
    std::string token;
    /// Its block does not match, and a match beside it takes a layer off.
    bool hides = false;

    friend bool operator==(const CoverKind&, const CoverKind&) = default;
};

/// All of it is as it is here in a level of rules version 1.
struct Terrain {
    Direction direction = Direction::down;
    /// An ingredient stops at the first exit on its way.
    bool catching_exits = false;
    std::vector<Wall> walls;
    std::vector<Portal> portals;
    std::vector<Spawner> spawners;
    /// The lanes into which nothing enters from the board's edge.
    std::vector<int> dry_lanes;
    std::vector<Treasure> treasures;
    std::vector<FloorKind> floors;
    std::vector<CoverKind> covers;

    [[nodiscard]] Spread spread_of(int floor_kind) const {
        return floor_kind == 0 ? Spread::never : floors[floor_kind - 1].spread;
    }
    /// Whether anything in it bears on how blocks fall or enter.
    [[nodiscard]] bool bends_falls() const {
        return direction != Direction::down || catching_exits || !walls.empty() || !portals.empty() ||
               !spawners.empty() || !dry_lanes.empty();
    }
    [[nodiscard]] bool hides(int cover_kind) const { return cover_kind != 0 && covers[cover_kind - 1].hides; }

    friend bool operator==(const Terrain&, const Terrain&) = default;
};

}  // namespace match3
