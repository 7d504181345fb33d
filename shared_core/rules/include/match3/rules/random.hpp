#pragma once

#include <array>
#include <cstdint>

namespace match3 {

using Seed = std::array<std::uint8_t, 32>;

/// What a stream's draws are for. The values are part of the rules.
enum class Purpose : std::uint8_t {
    refill = 0,
    deal = 1,
    shuffle = 2,
    flyer = 3,
    growth = 4,
    first_turn = 5,
    generator = 6,
    finale = 7,
};

/// One block of the ChaCha20 key stream of RFC 8439.
void chacha20_block(const Seed& key, std::uint32_t counter, const std::array<std::uint32_t, 3>& nonce,
                    std::array<std::uint8_t, 64>& block);

/// One of a game's independent streams of draws. The seed is passed in, so that a game holds it only once.
class Stream {
public:
    explicit Stream(Purpose purpose = Purpose::refill, int index = 0)
        : purpose_(purpose), index_(static_cast<std::uint8_t>(index)) {}

    std::uint8_t next_byte(const Seed& seed) {
        if (used_ % block_.size() == 0) [[unlikely]]
            next_block(seed);
        return block_[used_++ % block_.size()];
    }

    /// A number under `bound`, which is 1 to 256, each as likely as any other.
    int below(const Seed& seed, int bound) {
        for (;;) {
            const int product = next_byte(seed) * bound;
            const int low = product & 0xff;
            // The first test only spares the division.
            if (low >= bound || low >= 256 % bound) [[likely]]
                return product >> 8;
        }
    }

    /// The same from two bytes, for a `bound` up to 65,536.
    int below_wide(const Seed& seed, int bound) {
        for (;;) {
            const std::uint32_t low_byte = next_byte(seed);
            const std::uint32_t product = (low_byte | next_byte(seed) << 8) * static_cast<std::uint32_t>(bound);
            if (static_cast<int>(product & 0xffff) >= 65'536 % bound) return static_cast<int>(product >> 16);
        }
    }

private:
    void next_block(const Seed& seed);

    std::array<std::uint8_t, 64> block_{};
    std::uint32_t used_ = 0;
    Purpose purpose_;
    std::uint8_t index_;
};

}  // namespace match3
