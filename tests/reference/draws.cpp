#include "tests/reference/draws.hpp"

#include <sodium.h>

#include "match3/model/check.hpp"

namespace match3::reference {

Draws::Draws(const Seed& seed, std::uint32_t purpose, std::uint32_t index) : seed_(seed) {
    MATCH3_CHECK(sodium_init() >= 0);
    for (int i = 0; i < 4; ++i) {
        nonce_[i] = static_cast<std::uint8_t>(purpose >> 8 * i);
        nonce_[4 + i] = static_cast<std::uint8_t>(index >> 8 * i);
    }
}

int Draws::byte() {
    if (used_ == bytes_.size()) {
        // Asking for a longer stream from its start leaves the block counter to libsodium.
        bytes_.resize(2 * bytes_.size() + 256);
        crypto_stream_chacha20_ietf(bytes_.data(), bytes_.size(), nonce_.data(), seed_.data());
    }
    return bytes_[used_++];
}

int Draws::below(int count) {
    const std::int64_t range = count <= 256 ? 256 : 65'536;
    for (;;) {
        std::int64_t drawn = byte();
        if (count > 256) drawn += 256 * byte();
        if (drawn * count % range >= range % count) return static_cast<int>(drawn * count / range);
    }
}

}  // namespace match3::reference
