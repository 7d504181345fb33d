#pragma once

// The cells of one column at once, or of two. Code that every move runs is written once, as a template over these two
// kinds of lanes, and `with_best_lanes` chooses between them.

#include <array>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#include "match3/rules/board.hpp"
#include "match3/rules/instructions.hpp"

namespace match3 {

/// One of the things that a column holds for each cell.
using Fact = Board::Bytes Board::Column::*;

/// For each y, all ones in the rows down to y.
inline constexpr auto rows_down_to = [] {
    std::array<Board::Bytes, max_board_side> masks{};
    for (int y = 0; y < max_board_side; ++y) {
        for (int row = 0; row <= y; ++row) masks[y][row] = 0xff;
    }
    return masks;
}();

/// For each y, all ones in that row.
inline constexpr auto only_row = [] {
    std::array<Board::Bytes, max_board_side> masks{};
    for (int y = 0; y < max_board_side; ++y) masks[y][y] = 0xff;
    return masks;
}();

/// A fact of one column. The compiler turns this into SSE2 or NEON, which every x86-64 and ARM64 processor has, and
/// into plain loops anywhere else.
class NarrowLanes {
public:
    static constexpr int columns = 1;

    NarrowLanes() = default;
    explicit NarrowLanes(std::uint8_t each) : bytes_(Vector{} + each) {}
    NarrowLanes(const Board& board, int x, Fact fact) : bytes_(load(board.column(x).*fact)) {}

    friend NarrowLanes operator&(NarrowLanes a, NarrowLanes b) { return NarrowLanes(a.bytes_ & b.bytes_); }
    friend NarrowLanes operator|(NarrowLanes a, NarrowLanes b) { return NarrowLanes(a.bytes_ | b.bytes_); }
    friend NarrowLanes operator^(NarrowLanes a, NarrowLanes b) { return NarrowLanes(a.bytes_ ^ b.bytes_); }

    /// In each row, what the row above holds.
    friend NarrowLanes above(NarrowLanes lanes) { return NarrowLanes(lowered(lanes.bytes_)); }

    /// In each row, what the row below holds.
    friend NarrowLanes below(NarrowLanes lanes) {
        return NarrowLanes(
            __builtin_shufflevector(lanes.bytes_, Vector{}, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16));
    }

    /// Bit y is set where row y is not zero.
    friend std::uint32_t rows_set(NarrowLanes lanes) {
#ifdef __SSE2__
        return _mm_movemask_epi8(_mm_adds_epu8(reinterpret_cast<__m128i>(lanes.bytes_), _mm_set1_epi8(0x7f)));
#else
        const auto ones = (lanes.bytes_ != 0) & 1;
        std::uint64_t halves[2];
        std::memcpy(halves, &ones, sizeof halves);
        constexpr std::uint64_t gather = 0x0102040810204080;
        return static_cast<std::uint32_t>(halves[0] * gather >> 56 | (halves[1] * gather >> 56) << 8);
#endif
    }

    /// Moves all above row y one row down, and puts the piece on top.
    static void shift_down(Board::Column& column, int y, const Level::Piece& piece) {
        const Vector moving = load(rows_down_to[y]);
        const auto shift = [&](Board::Bytes& bytes, std::uint8_t top) {
            const Vector old = load(bytes);
            const Vector shifted = ((lowered(old) | Vector{top}) & moving) | (old & ~moving);
            std::memcpy(bytes.data(), &shifted, sizeof shifted);
        };
        shift(column.block, piece.block);
        shift(column.counter, piece.counter);
        shift(column.color_bit, piece.color_bit);
        shift(column.traits, piece.traits);
    }

    /// The same from row `top` down, which takes the piece. The rows above it stay.
    static void shift_down(Board::Column& column, int top, int y, const Level::Piece& piece) {
        const Vector moving = load(rows_down_to[y]) & ~load(rows_down_to[top]);
        const Vector entering = load(only_row[top]);
        const auto shift = [&](Board::Bytes& bytes, std::uint8_t fact) {
            const Vector old = load(bytes);
            const Vector shifted = (lowered(old) & moving) | (fact & entering) | (old & ~(moving | entering));
            std::memcpy(bytes.data(), &shifted, sizeof shifted);
        };
        shift(column.block, piece.block);
        shift(column.counter, piece.counter);
        shift(column.color_bit, piece.color_bit);
        shift(column.traits, piece.traits);
    }

    /// Takes the blocks out of the cells, which must have no cover.
    static void vacate(Board& board, const CellSet& cells) {
        for (const Position at : cells) board.put(at, {});
    }

    /// Without the `n` lowest of the bits that are set. There must be more than `n`.
    static std::uint64_t drop_lowest(std::uint64_t bits, int n) {
        return CellSet::drop_lowest(bits, n);
    }

private:
    using Vector = std::uint8_t __attribute__((vector_size(16)));

    explicit NarrowLanes(Vector bytes) : bytes_(bytes) {}

    static Vector load(const Board::Bytes& bytes) {
        Vector vector;
        std::memcpy(&vector, bytes.data(), sizeof vector);
        return vector;
    }

    static Vector lowered(Vector bytes) {
        return __builtin_shufflevector(Vector{}, bytes, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
    }

    Vector bytes_{};
};

/// Zero, and so `baseline`, for rules that run before it is initialized.
extern Instructions instructions_in_use;

#ifdef __x86_64__

#define MATCH3_WIDE gnu::target("avx2,bmi,bmi2,popcnt")

/// The same for two columns side by side, where the processor has `Instructions::wide`.
class WideLanes {
public:
    static constexpr int columns = 2;

    [[MATCH3_WIDE]] WideLanes() : bytes_(_mm256_setzero_si256()) {}
    [[MATCH3_WIDE]] explicit WideLanes(std::uint8_t each) : bytes_(_mm256_set1_epi8(static_cast<char>(each))) {}
    [[MATCH3_WIDE]] WideLanes(const Board& board, int x, Fact fact)
        : bytes_(_mm256_set_m128i(load(board.column(x + 1).*fact), load(board.column(x).*fact))) {}
    /// Not the default, so that lanes are passed in memory wherever a call is not inlined. Code that is built with and
    /// without AVX disagrees about registers.
    [[MATCH3_WIDE]] WideLanes(const WideLanes& other) : bytes_(other.bytes_) {}
    WideLanes& operator=(const WideLanes&) = default;

    /// Zeros, and then the first column.
    [[MATCH3_WIDE]] static WideLanes across_left_edge(const Board& board, Fact fact) {
        return WideLanes(_mm256_set_m128i(load(board.column(0).*fact), _mm_setzero_si128()));
    }

    [[MATCH3_WIDE]] WideLanes operator&(const WideLanes& other) const { return WideLanes(bytes_ & other.bytes_); }
    [[MATCH3_WIDE]] WideLanes operator|(const WideLanes& other) const { return WideLanes(bytes_ | other.bytes_); }
    [[MATCH3_WIDE]] WideLanes operator^(const WideLanes& other) const { return WideLanes(bytes_ ^ other.bytes_); }

    [[MATCH3_WIDE]] friend WideLanes above(const WideLanes& lanes) {
        return WideLanes(_mm256_slli_si256(lanes.bytes_, 1));
    }

    [[MATCH3_WIDE]] friend WideLanes below(const WideLanes& lanes) {
        return WideLanes(_mm256_srli_si256(lanes.bytes_, 1));
    }

    /// The second column's rows start at bit 16.
    [[MATCH3_WIDE]] friend std::uint32_t rows_set(const WideLanes& lanes) {
        return ~_mm256_movemask_epi8(_mm256_cmpeq_epi8(lanes.bytes_, _mm256_setzero_si256()));
    }

    /// Two facts at a time.
    [[MATCH3_WIDE]] static void shift_down(Board::Column& column, int y, const Level::Piece& piece) {
        static_assert(sizeof piece == sizeof(int) && sizeof column == 2 * sizeof(__m256i));
        int packed = 0;
        std::memcpy(&packed, &piece, sizeof packed);
        const __m256i tops = _mm256_set1_epi32(packed);
        const __m256i moving = _mm256_broadcastsi128_si256(load(rows_down_to[y]));
        auto* facts = reinterpret_cast<__m256i*>(&column);
        // The last byte of each half of `tops` is the one that enters.
        shift(facts, moving, _mm256_sllv_epi32(tops, _mm256_setr_epi32(0, 0, 0, 24, 0, 0, 0, 16)));
        shift(facts + 1, moving, _mm256_sllv_epi32(tops, _mm256_setr_epi32(0, 0, 0, 8, 0, 0, 0, 0)));
    }

    [[MATCH3_WIDE]] static void shift_down(Board::Column& column, int top, int y, const Level::Piece& piece) {
        const __m256i moving = _mm256_broadcastsi128_si256(load(rows_down_to[y]) & ~load(rows_down_to[top]));
        const __m256i entering = _mm256_broadcastsi128_si256(load(only_row[top]));
        const __m256i packed = _mm256_broadcastd_epi32(_mm_loadu_si32(&piece));
        auto* facts = reinterpret_cast<__m256i*>(&column);
        shift(facts, moving, entering, spread_bytes(packed, 0, 1));
        shift(facts + 1, moving, entering, spread_bytes(packed, 2, 3));
    }

    /// Every column, so that no branch depends on the cells.
    [[MATCH3_WIDE]] static void vacate(Board& board, const CellSet& cells) {
        const __m256i byte_of_row = _mm256_setr_epi64x(0, 0x0101010101010101, 0, 0x0101010101010101);
        const __m256i bit_of_row = _mm256_set1_epi64x(static_cast<long long>(0x8040201008040201));
        const int width = board.width();
#pragma GCC unroll 12
        for (int x = 0; x < max_board_side; ++x) {
            if (x >= width) break;
            const __m256i rows = _mm256_shuffle_epi8(_mm256_set1_epi16(static_cast<short>(cells.rows(x))), byte_of_row);
            const __m256i kept = _mm256_cmpeq_epi8(rows & bit_of_row, _mm256_setzero_si256());
            auto* facts = reinterpret_cast<__m256i*>(&board.column(x));
            _mm256_storeu_si256(facts, _mm256_loadu_si256(facts) & kept);
            _mm256_storeu_si256(facts + 1, _mm256_loadu_si256(facts + 1) & kept);
        }
    }

    [[MATCH3_WIDE]] static std::uint64_t drop_lowest(std::uint64_t bits, int n) {
        return _pdep_u64(~std::uint64_t{0} << n, bits);
    }

private:
    [[MATCH3_WIDE]] explicit WideLanes(__m256i bytes) : bytes_(bytes) {}

    static __m128i load(const Board::Bytes& bytes) {
        return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes.data()));
    }

    [[MATCH3_WIDE]] static void shift(__m256i* facts, __m256i moving, __m256i tops) {
        const __m256i old = _mm256_loadu_si256(facts);
        _mm256_storeu_si256(facts, _mm256_blendv_epi8(old, _mm256_alignr_epi8(old, tops, 15), moving));
    }

    [[MATCH3_WIDE]] static void shift(__m256i* facts, __m256i moving, __m256i entering, __m256i piece) {
        const __m256i old = _mm256_loadu_si256(facts);
        const __m256i shifted = _mm256_blendv_epi8(old, _mm256_slli_si256(old, 1), moving);
        _mm256_storeu_si256(facts, _mm256_blendv_epi8(shifted, piece, entering));
    }

    /// Fills each half with its byte at that place.
    [[MATCH3_WIDE]] static __m256i spread_bytes(__m256i bytes, char first, char second) {
        return _mm256_shuffle_epi8(bytes, _mm256_set_m128i(_mm_set1_epi8(second), _mm_set1_epi8(first)));
    }

    __m256i bytes_;
};

/// All that is inlined here is built for the wide instructions, down to the counting of bits.
template <class Work>
[[MATCH3_WIDE, gnu::flatten]] auto with_wide_lanes(const Work& work) {
    return work(WideLanes{});
}

#endif

template <class Work>
[[gnu::noinline, gnu::flatten]] auto with_narrow_lanes(const Work& work) {
    return work(NarrowLanes{});
}

/// Calls `work` with empty lanes of the best kind. clang flattens only one call deep, so templates
/// further down are marked `always_inline`.
template <class Work>
auto with_best_lanes(const Work& work) {
#ifdef __x86_64__
    if (instructions_in_use == Instructions::wide) return with_wide_lanes(work);
#endif
    return with_narrow_lanes(work);
}

/// Visits the first of each `Lanes::columns` columns. Unrolled, so that a set built with `add_rows` stays in registers:
/// a processor stalls when it reads a word that it has just written in pieces.
template <class Lanes, class Visit>
[[gnu::always_inline]] inline void for_each_column(const Board& board, Visit visit) {
    const int width = board.width();
#pragma GCC unroll 12
    for (int x = 0; x < max_board_side; x += Lanes::columns) {
        if (x >= min_board_side && x >= width) break;
        visit(x);
    }
}

/// The colors of the columns from x on, which may start up to two to the left of the board.
template <class Lanes>
[[gnu::always_inline]] inline Lanes colors_at(const Board& board, int x) {
    if (x >= 0) return Lanes(board, x, &Board::Column::color_bit);
    if constexpr (Lanes::columns == 2) {
        if (x == -1) return Lanes::across_left_edge(board, &Board::Column::color_bit);
    }
    return Lanes();
}

/// The rows of column x whose blocks have one of these traits.
inline std::uint32_t rows_with(const Board& board, int x, std::uint8_t traits) {
    return rows_set(NarrowLanes(board, x, &Board::Column::traits) & NarrowLanes(traits));
}

/// The cells where the fact has one of these bits.
template <class Lanes>
[[gnu::always_inline]] inline CellSet with_bits(const Board& board, Fact fact, std::uint8_t bits) {
    const Lanes wanted(bits);
    CellSet found;
    for_each_column<Lanes>(board, [&](int x) { found.add_rows(x, rows_set(Lanes(board, x, fact) & wanted)); });
    return found;
}

/// Every cell of a board, by its width and height.
inline constexpr auto whole_boards = [] {
    std::array<std::array<CellSet, max_board_side + 1>, max_board_side + 1> boards;
    for (int width = 1; width <= max_board_side; ++width) {
        for (int height = 1; height <= max_board_side; ++height)
            boards[width][height] = CellSet({0, 0}, {width - 1, height - 1});
    }
    return boards;
}();

/// The cells with this block. For `no_block`, holes are among them.
template <class Lanes>
[[gnu::always_inline]] inline CellSet holding(const Board& board, BlockId block) {
    const Lanes wanted(block);
    CellSet others;
    // With `for_each_column`, g++ leaves the lanes' operations as calls here.
#pragma GCC unroll 12
    for (int x = 0; x < max_board_side; x += Lanes::columns) {
        if (x >= board.width()) break;
        others.add_rows(x, rows_set(Lanes(board, x, &Board::Column::block) ^ wanted));
    }
    return whole_boards[board.width()][board.height()] - others;
}

}  // namespace match3
