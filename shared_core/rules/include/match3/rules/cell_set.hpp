#pragma once

#include <array>
#include <cstdint>

#include "match3/model/cell.hpp"

namespace match3 {

/// A set of cells, as 16 bits for each column. It lists them in column order: by x, then by y.
///
/// Stepping a set up or down may leave bits in the four spare rows, so intersect the result with real cells.
class CellSet {
public:
    CellSet() = default;
    explicit CellSet(Position at) { add(at); }

    [[nodiscard]] bool empty() const { return (words_[0] | words_[1] | words_[2]) == 0; }
    [[nodiscard]] bool has(Position at) const { return (words_[at.x >> 2] >> bit(at) & 1) != 0; }
    [[nodiscard]] int count() const { return ones(words_[0]) + ones(words_[1]) + ones(words_[2]); }
    void add(Position at) { words_[at.x >> 2] |= std::uint64_t{1} << bit(at); }
    /// Adds the cell in row y of the column for each bit y.
    void add_rows(int x, std::uint16_t rows) { words_[x >> 2] |= std::uint64_t{rows} << bit({x, 0}); }
    void remove(Position at) { words_[at.x >> 2] &= ~(std::uint64_t{1} << bit(at)); }

    /// The cell at this place in column order; `n` must be under `count()`.
    [[nodiscard]] Position nth(int n) const {
        const int in_first = ones(words_[0]);
        const int in_two = in_first + ones(words_[1]);
        const int word = int{n >= in_first} + int{n >= in_two};
        std::uint64_t bits = words_[word];
        for (n -= std::array{0, in_first, in_two}[word]; n > 0; --n) bits &= bits - 1;
        return position(word, bits);
    }

    /// The set must not be empty.
    [[nodiscard]] Position first() const {
        const int word = int{words_[0] == 0} + int{(words_[0] | words_[1]) == 0};
        return position(word, words_[word]);
    }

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

    static int bit(Position at) { return (at.x & 3) << 4 | at.y; }

    static Position position(int word, std::uint64_t bits) {
        const int lowest = __builtin_ctzll(bits);
        return {word << 2 | lowest >> 4, lowest & 15};
    }

    /// The oldest x86-64 processors have no instruction for this, so the built-in would be a call.
    static int ones(std::uint64_t bits) {
        bits -= bits >> 1 & 0x5555555555555555;
        bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
        return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
    }

    std::array<std::uint64_t, 3> words_{};
};

/// Steps without a branch, since which word comes next is as good as random.
class CellSet::Iterator {
public:
    explicit Iterator(CellSet cells) : a_(cells.words_[0]), b_(cells.words_[1]), c_(cells.words_[2]) {}

    Position operator*() const {
        return position(int{a_ == 0} + int{(a_ | b_) == 0}, a_ | (b_ & none(a_)) | (c_ & none(a_ | b_)));
    }
    Iterator& operator++() {
        c_ &= c_ + none(a_ | b_);
        b_ &= b_ + none(a_);
        a_ &= a_ - 1;
        return *this;
    }
    bool operator==(End /*end*/) const { return (a_ | b_ | c_) == 0; }

private:
    /// All ones if the word is empty, else 0.
    static std::uint64_t none(std::uint64_t word) { return 0 - std::uint64_t{word == 0}; }

    std::uint64_t a_, b_, c_;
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
