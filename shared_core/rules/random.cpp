#include "match3/rules/random.hpp"

#include <cstring>

namespace match3 {
namespace {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words and bytes are converted by copying");

using Words = std::array<std::uint32_t, 16>;

constexpr std::uint32_t rotate(std::uint32_t word, int bits) {
    return word << bits | word >> (32 - bits);
}

template <int a, int b, int c, int d>
[[gnu::always_inline]] inline void quarter_round(Words& w) {
    w[d] = rotate(w[d] ^ (w[a] += w[b]), 16);
    w[b] = rotate(w[b] ^ (w[c] += w[d]), 12);
    w[d] = rotate(w[d] ^ (w[a] += w[b]), 8);
    w[b] = rotate(w[b] ^ (w[c] += w[d]), 7);
}

}  // namespace

// The rules depend on nothing but the standard library, so that any host can build them; tests hold this against
// libsodium.
void chacha20_block(const Seed& key, std::uint32_t counter, const std::array<std::uint32_t, 3>& nonce,
                    std::array<std::uint8_t, 64>& block) {
    Words start{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
    std::memcpy(&start[4], key.data(), key.size());
    start[12] = counter;
    std::memcpy(&start[13], nonce.data(), sizeof nonce);

    Words w = start;
    for (int round = 0; round < 20; round += 2) {
        quarter_round<0, 4, 8, 12>(w);
        quarter_round<1, 5, 9, 13>(w);
        quarter_round<2, 6, 10, 14>(w);
        quarter_round<3, 7, 11, 15>(w);
        quarter_round<0, 5, 10, 15>(w);
        quarter_round<1, 6, 11, 12>(w);
        quarter_round<2, 7, 8, 13>(w);
        quarter_round<3, 4, 9, 14>(w);
    }
    for (std::size_t i = 0; i < w.size(); ++i) w[i] += start[i];
    std::memcpy(block.data(), w.data(), block.size());
}

[[gnu::noinline]] void Stream::next_block(const Seed& seed) {
    chacha20_block(seed, used_ / 64, {static_cast<std::uint32_t>(purpose_), index_, 0}, block_);
}

}  // namespace match3
