#pragma once

#include <cstdint>

namespace match3 {

inline constexpr int min_board_side = 3;
inline constexpr int max_board_side = 12;
inline constexpr int max_cells = max_board_side * max_board_side;

/// `x` counts from the left and `y` from the top, both from 0.
struct Position {
    int x = 0;
    int y = 0;

    friend bool operator==(Position, Position) = default;
};

/// A move. One that names the same cell twice is a tap, which fires the special there.
struct Swap {
    Position from;
    Position to;

    [[nodiscard]] constexpr bool is_tap() const { return from.x == to.x && from.y == to.y; }

    friend bool operator==(Swap, Swap) = default;
};

constexpr Swap tap(Position at) {
    return {at, at};
}

/// A rectangle of cells, as offsets from a block, edges included.
struct Area {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    friend bool operator==(Area, Area) = default;
};

enum class Color : std::uint8_t { none, red, green, blue, yellow, purple, orange, cyan, white };

/// A place in a level's list of profiles, counted from 1.
using BlockId = std::uint8_t;
inline constexpr BlockId no_block = 0;

/// What lies under a block, and stays when the block moves.
/// Any but a hole may be an exit, and have layers of one kind: see `floor_with`.
enum class Floor : std::uint8_t { plain = 0, hole = 1 };

/// Of floors and of covers, beside kind 0, which is jelly or the lock. With three bits each, a packed cell stays a
/// positive 32-bit number in any client.
inline constexpr int max_kinds = 7;
inline constexpr int max_floor_layers = 3;
/// What rules version 1 allows.
inline constexpr int max_jelly = 2;
// One digit in a token.
inline constexpr int max_cover_layers = 9;

/// A floor with no layers has no kind.
constexpr Floor floor_with(int layers, bool exit, int kind = 0) {
    return static_cast<Floor>((layers != 0 ? kind << 4 : 0) | layers << 2 | int{exit} << 1);
}

constexpr int layers_of(Floor floor) {
    return static_cast<int>(floor) >> 2 & 3;
}

/// 0 for jelly, and otherwise a place in `Terrain::floors`, counted from 1.
constexpr int kind_of(Floor floor) {
    return static_cast<int>(floor) >> 4;
}

constexpr int jelly_on(Floor floor) {
    return kind_of(floor) == 0 ? layers_of(floor) : 0;
}

constexpr bool is_exit(Floor floor) {
    return (static_cast<int>(floor) & 2) != 0;
}

/// What lies over a block, and holds it: layers of one kind. See `cover_with`.
enum class Cover : std::uint8_t { none = 0, lock = 1 };

constexpr Cover cover_with(int layers, int kind = 0) {
    return static_cast<Cover>(layers != 0 ? kind << 4 | layers : 0);
}

constexpr int layers_of(Cover cover) {
    return static_cast<int>(cover) & 15;
}

/// 0 for a lock, and otherwise a place in `Terrain::covers`, counted from 1.
constexpr int kind_of(Cover cover) {
    return static_cast<int>(cover) >> 4;
}

struct Cell {
    BlockId block = no_block;
    /// The block's layers left, the moves left of its countdown, or 0. It travels with the block.
    std::uint8_t counter = 0;
    Floor floor = Floor::plain;
    Cover cover = Cover::none;

    friend bool operator==(Cell, Cell) = default;
};

/// A cell as one number, the way that the wire, stored levels and the checksum hold it.
constexpr std::uint32_t pack(Cell cell) {
    return std::uint32_t{cell.block} | std::uint32_t{cell.counter} << 8 | static_cast<std::uint32_t>(cell.floor) << 16 |
           static_cast<std::uint32_t>(cell.cover) << 24;
}

constexpr Cell unpack(std::uint32_t packed) {
    return {static_cast<BlockId>(packed), static_cast<std::uint8_t>(packed >> 8),
            static_cast<Floor>(packed >> 16 & 0xff), static_cast<Cover>(packed >> 24)};
}

}  // namespace match3
