#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "match3/model/terrain.hpp"

namespace match3 {

/// A set of cells, as 16 bits for each column. It lists them in column order: by x, then by y.
///
/// Stepping a set up or down may leave bits in the four spare rows, so intersect the result with real cells.
class CellSet {
public:
    CellSet() = default;
    explicit CellSet(Position at) { add(at); }
    /// A rectangle, edges included. Both corners must be on the board.
    constexpr CellSet(Position top_left, Position bottom_right) {
        for (int x = top_left.x; x <= bottom_right.x; ++x) add_rows(x, (2U << bottom_right.y) - (1U << top_left.y));
    }

    [[nodiscard]] bool empty() const { return (words_[0] | words_[1] | words_[2]) == 0; }
    [[nodiscard]] bool has(Position at) const { return (words_[at.x >> 2] >> bit(at) & 1) != 0; }
    [[nodiscard]] bool meets(CellSet other) const { return !(*this & other).empty(); }
    [[nodiscard]] int count() const { return ones(words_[0]) + ones(words_[1]) + ones(words_[2]); }
    void add(Position at) { words_[at.x >> 2] |= std::uint64_t{1} << bit(at); }
    /// Bit x is set if column x has a cell.
    [[nodiscard]] std::uint32_t columns() const {
        return columns_in(words_[0]) | columns_in(words_[1]) << 4 | columns_in(words_[2]) << 8;
    }
    /// Bit y stands for row y.
    [[nodiscard]] std::uint32_t rows(int x) const { return words_[x >> 2] >> bit({x, 0}) & 0xffff; }
    /// If x is even, the bits from 16 up are the next column's rows.
    constexpr void add_rows(int x, std::uint32_t rows) { words_[x >> 2] |= std::uint64_t{rows} << bit({x, 0}); }
    void remove(Position at) { words_[at.x >> 2] &= ~(std::uint64_t{1} << bit(at)); }

    static std::uint64_t drop_lowest(std::uint64_t bits, int n) {
        for (; n > 0; --n) bits &= bits - 1;
        return bits;
    }

    /// The cell at this place in column order; `n` must be under `count()`. `drop` may be a faster `drop_lowest`.
    [[nodiscard]] Position nth(int n, std::uint64_t (*drop)(std::uint64_t, int) = drop_lowest) const {
        const int in_first = ones(words_[0]);
        const int in_two = in_first + ones(words_[1]);
        const int word = int{n >= in_first} + int{n >= in_two};
        return position(word, drop(words_[word], n - std::array{0, in_first, in_two}[word]));
    }

    /// The set must not be empty.
    [[nodiscard]] Position first() const { return position(first_word(), words_[first_word()]); }

    /// The set must not be empty.
    [[nodiscard]] Position first_in_reading_order() const;

    /// Every cell, one step to that side.
    [[nodiscard]] CellSet up() const { return {words_[0] >> 1, words_[1] >> 1, words_[2] >> 1}; }
    [[nodiscard]] CellSet down() const { return {words_[0] << 1, words_[1] << 1, words_[2] << 1}; }
    [[nodiscard]] CellSet left() const {
        return {words_[0] >> 16 | words_[1] << 48, words_[1] >> 16 | words_[2] << 48, words_[2] >> 16};
    }
    [[nodiscard]] CellSet right() const {
        return {words_[0] << 16, words_[1] << 16 | words_[0] >> 48, words_[2] << 16 | words_[1] >> 48};
    }
    [[nodiscard]] CellSet toward(Direction side) const {
        if (is_sideways(side)) return side == Direction::left ? left() : right();
        return side == Direction::up ? up() : down();
    }
    [[nodiscard]] CellSet beside() const { return up() | down() | left() | right(); }

    friend CellSet operator|(CellSet a, CellSet b) {
        return {a.words_[0] | b.words_[0], a.words_[1] | b.words_[1], a.words_[2] | b.words_[2]};
    }
    friend CellSet operator&(CellSet a, CellSet b) {
        return {a.words_[0] & b.words_[0], a.words_[1] & b.words_[1], a.words_[2] & b.words_[2]};
    }
    friend CellSet operator-(CellSet a, CellSet b) {
        return {a.words_[0] & ~b.words_[0], a.words_[1] & ~b.words_[1], a.words_[2] & ~b.words_[2]};
    }
    CellSet& operator|=(CellSet other) { return *this = *this | other; }
    friend bool operator==(const CellSet&, const CellSet&) = default;

    class Iterator;
    struct End {};
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] static End end() { return {}; }

private:
    CellSet(std::uint64_t a, std::uint64_t b, std::uint64_t c) : words_{a, b, c} {}

    /// Without a branch, since which word it is is as good as random.
    [[nodiscard]] int first_word() const { return int{words_[0] == 0} + int{(words_[0] | words_[1]) == 0}; }

    static constexpr int bit(Position at) { return (at.x & 3) << 4 | at.y; }

    static Position position(int word, std::uint64_t bits) {
        const int lowest = __builtin_ctzll(bits);
        return {word << 2 | lowest >> 4, lowest & 15};
    }

    /// The sum carries into the top bit of each column that has a cell, and the product gathers those bits.
    static std::uint32_t columns_in(std::uint64_t word) {
        return static_cast<std::uint32_t>(((word + 0x7fff7fff7fff7fff) & 0x8000800080008000) * 0x0000200040008001 >>
                                          60);
    }

    /// The oldest x86-64 processors have no instruction for this, so the built-in would be a call.
    static int ones(std::uint64_t bits) {
        bits -= bits >> 1 & 0x5555555555555555;
        bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
        return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
    }

    std::array<std::uint64_t, 3> words_{};
};

class CellSet::Iterator {
public:
    explicit Iterator(const CellSet& cells) : rest_(cells.words_[0], cells.words_[1], cells.words_[2]) { take_word(); }

    Position operator*() const { return position(word_, bits_); }
    Iterator& operator++() {
        bits_ &= bits_ - 1;
        if (bits_ == 0) take_word();
        return *this;
    }
    bool operator==(End /*end*/) const { return bits_ == 0; }

private:
    void take_word() {
        word_ = rest_.first_word();
        bits_ = std::exchange(rest_.words_[word_], 0);
    }

    CellSet rest_;
    int word_ = 0;
    std::uint64_t bits_ = 0;
};

inline CellSet::Iterator CellSet::begin() const {
    return Iterator(*this);
}

inline Position CellSet::first_in_reading_order() const {
    Position best = first();
    for (const Position at : *this) best = at.y < best.y ? at : best;
    return best;
}

}  // namespace match3
