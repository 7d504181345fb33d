#pragma once

#include <string>

#include "server/net/network.hpp"

namespace match3::server {

/// Keeps a link's traffic secret, and safe from being forged, replayed or reordered, among those who hold the key.
///
/// A greeting is a mark and 32 random bytes. Each direction's key is the BLAKE2b, under the shared key, of the sender's
/// greeting, the receiver's, and whether the sender dialed. A frame is its length in four bytes, least significant
/// first, and then ChaCha20-Poly1305 with the count of earlier frames as its nonce.
class LinkCipher {
public:
    static constexpr std::string_view mark = "match3 link 1\n";
    static constexpr std::size_t greeting_size = mark.size() + 32;
    static constexpr std::size_t length_size = 4;
    static constexpr std::size_t tag_size = 16;

    LinkCipher();

    [[nodiscard]] const std::string& greeting() const { return greeting_; }
    /// Comes before the next two. Returns false if it is no greeting.
    bool meet(std::string_view greeting, const LinkKey& key, bool dialed);
    void append_frame(std::string& frames, std::string_view plain);
    /// Decrypts what follows a frame's length, in place. Nothing if it is not the next that the other end sent.
    std::optional<std::string_view> open(char* sealed, std::size_t size);

    static void append_length(std::string& bytes, std::size_t length);
    [[nodiscard]] static std::size_t length_at(const char* bytes);

private:
    struct Direction {
        LinkKey key{};
        std::uint64_t frames = 0;

        std::array<std::uint8_t, 12> next_nonce();
    };

    std::string greeting_;
    Direction out_;
    Direction in_;
};

}  // namespace match3::server
