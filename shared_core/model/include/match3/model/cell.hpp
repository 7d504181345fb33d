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

struct Swap {
    Position from;
    Position to;

    friend bool operator==(Swap, Swap) = default;
};

/// A place in a level's list of profiles, counted from 1.
using BlockId = std::uint8_t;
inline constexpr BlockId no_block = 0;

/// What lies under a block, and stays when the block moves.
enum class Floor : std::uint8_t { plain = 0, hole = 1 };

/// What lies over a block.
enum class Cover : std::uint8_t { none = 0 };

struct Cell {
    BlockId block = no_block;
    /// The block's layers left, or 0 if it has none. It travels with the block.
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
