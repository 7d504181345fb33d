#pragma once

// Sixteen bytes at once. The compiler turns these into SSE2 or NEON, which every x86-64 and ARM64 processor has, and
// into plain loops anywhere else.

#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "match3/rules/board.hpp"

namespace match3 {

using Lanes = std::uint8_t __attribute__((vector_size(16)));

inline Lanes load(const Board::Bytes& bytes) {
    Lanes lanes;
    std::memcpy(&lanes, bytes.data(), sizeof lanes);
    return lanes;
}

inline void store(Board::Bytes& bytes, Lanes lanes) {
    std::memcpy(bytes.data(), &lanes, sizeof lanes);
}

/// In each row, what the row above holds.
inline Lanes above(Lanes lanes) {
    return __builtin_shufflevector(Lanes{}, lanes, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
}

/// In each row, what the row below holds.
inline Lanes below(Lanes lanes) {
    return __builtin_shufflevector(lanes, Lanes{}, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
}

/// Bit y is set where row y is not zero.
inline std::uint16_t rows_set(Lanes lanes) {
#ifdef __SSE2__
    return static_cast<std::uint16_t>(~_mm_movemask_epi8(reinterpret_cast<__m128i>(lanes == 0)));
#else
    const auto ones = (lanes != 0) & 1;
    std::uint64_t halves[2];
    std::memcpy(halves, &ones, sizeof halves);
    constexpr std::uint64_t gather = 0x0102040810204080;
    return static_cast<std::uint16_t>(halves[0] * gather >> 56 | (halves[1] * gather >> 56) << 8);
#endif
}

/// Unrolled, so that a set built with `add_rows` stays in registers. A processor stalls when it reads a word that
/// it has just written in pieces.
template <class Visit>
[[gnu::always_inline]] inline void for_each_column(const Board& board, Visit visit) {
#pragma GCC unroll 12
    for (int x = 0; x < max_board_side; ++x) {
        if (x == board.width()) break;
        visit(x);
    }
}

}  // namespace match3
