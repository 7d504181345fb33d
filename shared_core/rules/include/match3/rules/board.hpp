#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "match3/model/grid.hpp"
#include "match3/rules/cell_set.hpp"
#include "match3/rules/level.hpp"

namespace match3 {

/// The facts about a block that the board keeps beside it, one bit each.
namespace trait {
inline constexpr std::uint8_t swaps = 1 << 7;
inline constexpr std::uint8_t falls = 1 << 6;
inline constexpr std::uint8_t plain = 1 << 5;
inline constexpr std::uint8_t clearable = 1 << 4;
inline constexpr std::uint8_t layered = 1 << 3;
inline constexpr std::uint8_t special = 1 << 2;
inline constexpr std::uint8_t bomb = 1 << 1;
/// A growth, a countdown, an ingredient, or a block with effects: its profile has more to say.
inline constexpr std::uint8_t notable = 1 << 0;
}  // namespace trait

/// The traits of a block under a cover. Any hit reaches a cover, and `layered` says that a match beside it does too.
[[nodiscard]] std::uint8_t covered_traits(const Level& level, BlockId block, Cover cover);

/// The cells that have a floor, or a cover, by its kind.
class CellsByKind {
public:
    [[nodiscard]] CellSet any() const { return any_; }
    /// Bit k stands for kind k.
    [[nodiscard]] CellSet of(std::uint8_t kinds) const;
    /// The cell must have none.
    void add(Position at, int kind);
    void remove(Position at);

private:
    CellSet any_;
    /// For each bit of a kind's number, the cells where it is set.
    std::array<CellSet, 3> bits_;
};

/// 0 for no color.
constexpr std::uint8_t color_bit_of(Color color) {
    return static_cast<std::uint8_t>(1U << static_cast<int>(color) >> 1);
}

/// A board as the rules hold it. It knows nothing that a player cannot see.
///
/// A column is one 16-byte vector for each fact, with a color as one bit of eight, so that a single AND compares
/// all of its cells in every color. Cells off the board are zero, and so match nothing.
class Board {
public:
    using Bytes = std::array<std::uint8_t, 16>;

    /// All that travels with the blocks of a column.
    struct alignas(16) Column {
        Bytes block{};
        Bytes counter{};
        Bytes color_bit{};
        Bytes traits{};
    };

    Board(const Level& level, const Grid& grid);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] bool contains(Position at) const { return at.x >= 0 && at.x < width_ && at.y >= 0 && at.y < height_; }

    [[nodiscard]] Cell cell(Position at) const {
        return {block(at), columns_[at.x].counter[at.y], floors_[at.x][at.y], covers_[at.x][at.y]};
    }
    [[nodiscard]] BlockId block(Position at) const { return columns_[at.x].block[at.y]; }
    [[nodiscard]] std::uint8_t color_bit(Position at) const { return columns_[at.x].color_bit[at.y]; }
    [[nodiscard]] bool is(Position at, std::uint8_t traits) const {
        return (columns_[at.x].traits[at.y] & traits) != 0;
    }
    [[nodiscard]] Grid grid() const;

    /// The blocks with one of these traits.
    [[nodiscard]] CellSet with_trait(std::uint8_t traits) const;
    /// The blocks of one of these colors.
    [[nodiscard]] CellSet with_color(std::uint8_t color_bits) const;
    [[nodiscard]] CellSet with_block(BlockId block) const;
    [[nodiscard]] CellSet with_behavior(const Level& level, Behavior behavior) const;
    /// The cells with blocks that count for the target. For any other target, those where something is left to do.
    [[nodiscard]] CellSet counting_for(const Level& level, const Target& target) const;

    [[nodiscard]] CellSet holes() const { return holes_; }
    [[nodiscard]] CellSet exits() const { return exits_; }
    [[nodiscard]] CellSet jelly() const { return floored_.of(1); }
    /// The cells with a cover of any kind.
    [[nodiscard]] CellSet locks() const { return covered_.any(); }
    [[nodiscard]] const CellsByKind& floored() const { return floored_; }
    [[nodiscard]] const CellsByKind& covered() const { return covered_; }
    /// The cells with a floor that a hit wears away.
    [[nodiscard]] CellSet wearing() const { return wearing_; }
    /// The cells with no block that are no holes.
    [[nodiscard]] CellSet empty_cells() const;
    /// The cells where a hit does something, if it is of a sort that their block allows.
    [[nodiscard]] CellSet hittable() const { return with_trait(trait::clearable) | (empty_cells() & wearing_); }
    /// Those of the cells whose blocks no special or booster hits.
    [[nodiscard]] CellSet proof_against_specials(const Level& level, CellSet cells) const;
    /// The cells, and all others of each large block that stands in one of them.
    [[nodiscard]] CellSet with_whole_blocks(const Level& level, CellSet cells) const;
    /// The cells, but of each large block only its top left one, so that each block counts once.
    [[nodiscard]] CellSet once_each(const Level& level, CellSet cells) const;

    /// Replaces the block and its counter; the floor and the cover stay.
    void put(const Level& level, Position at, Cell cell) {
        Column& column = columns_[at.x];
        column.block[at.y] = cell.block;
        column.counter[at.y] = cell.counter;
        column.color_bit[at.y] = level.summary(cell.block).color_bit;
        column.traits[at.y] = level.summary(cell.block).traits;
        if (covers_[at.x][at.y] != Cover::none) [[unlikely]]
            put_under_cover(level, at);
    }
    /// The cell must have no cover.
    void put(Position at, Level::Piece piece) {
        Column& column = columns_[at.x];
        column.block[at.y] = piece.block;
        column.counter[at.y] = piece.counter;
        column.color_bit[at.y] = piece.color_bit;
        column.traits[at.y] = piece.traits;
    }
    /// Empties a cell that has no cover, and returns what it held.
    Level::Piece lift(Position at) {
        const Column& column = columns_[at.x];
        const Level::Piece piece{column.block[at.y], column.counter[at.y], column.color_bit[at.y], column.traits[at.y]};
        put(at, {});
        return piece;
    }
    /// Neither cell may be locked.
    void exchange(Swap swap) {
        Column& from = columns_[swap.from.x];
        Column& to = columns_[swap.to.x];
        std::swap(from.block[swap.from.y], to.block[swap.to.y]);
        std::swap(from.counter[swap.from.y], to.counter[swap.to.y]);
        std::swap(from.color_bit[swap.from.y], to.color_bit[swap.to.y]);
        std::swap(from.traits[swap.from.y], to.traits[swap.to.y]);
    }
    // Each takes off one layer, which the cell must have, and returns whether that was the last.
    bool thin_cover(const Level& level, Position at);
    bool thin_floor(Position at);
    /// Gives one layer to a cell that has none.
    void lay_floor(const Level& level, Position at, int kind);

    /// Up to two columns past the last may be read.
    [[nodiscard]] const Column& column(int x) const { return columns_[x]; }
    Column& column(int x) { return columns_[x]; }

private:
    void put_under_cover(const Level& level, Position at);
    void note_floor(const Level& level, Position at);

    std::array<Column, max_board_side + 2> columns_{};
    std::array<std::array<Floor, max_board_side>, max_board_side> floors_{};
    std::array<std::array<Cover, max_board_side>, max_board_side> covers_{};
    CellSet holes_;
    CellSet exits_;
    CellSet wearing_;
    CellsByKind floored_;
    CellsByKind covered_;
    int width_;
    int height_;
};

/// Swaps, each named by its left or upper cell, and taps.
struct SwapSet {
    CellSet with_right;
    CellSet with_below;
    CellSet taps;

    [[nodiscard]] bool empty() const { return (with_right | with_below | taps).empty(); }
    [[nodiscard]] int count() const;

    /// Each `n` under `count()` gives another swap.
    [[nodiscard]] Swap nth(int n) const;

    /// In reading order, with a cell's swap to the right before its swap downward, and then its tap.
    [[nodiscard]] std::vector<Swap> list() const;
};

/// The swaps that make a match or a combination or fire a special, and the taps. The board must hold no match.
[[nodiscard]] SwapSet legal_swaps(const Level& level, const Board& board);

}  // namespace match3
