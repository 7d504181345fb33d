#include "server/net/link_cipher.hpp"

#include <sodium.h>

namespace match3::server {
namespace {

static_assert(LinkCipher::tag_size == crypto_aead_chacha20poly1305_ietf_ABYTES);

LinkKey key_for(const LinkKey& shared, std::string_view sender, std::string_view receiver, bool sender_dialed) {
    const std::string text = std::string(sender).append(receiver) + (sender_dialed ? '1' : '0');
    LinkKey key{};
    crypto_generichash(key.data(), key.size(), reinterpret_cast<const unsigned char*>(text.data()), text.size(),
                       shared.data(), shared.size());
    return key;
}

}  // namespace

LinkCipher::LinkCipher() : greeting_(mark) {
    greeting_.resize(greeting_size);
    randombytes_buf(&greeting_[mark.size()], greeting_size - mark.size());
}

bool LinkCipher::meet(std::string_view greeting, const LinkKey& key, bool dialed) {
    out_.key = key_for(key, greeting_, greeting, dialed);
    in_.key = key_for(key, greeting, greeting_, !dialed);
    return greeting.starts_with(mark);
}

std::array<std::uint8_t, 12> LinkCipher::Direction::next_nonce() {
    std::array<std::uint8_t, 12> nonce{};
    for (std::size_t i = 0; i < sizeof frames; ++i) nonce[i] = static_cast<std::uint8_t>(frames >> 8 * i);
    ++frames;
    return nonce;
}

void LinkCipher::append_frame(std::string& frames, std::string_view plain) {
    append_length(frames, plain.size() + tag_size);
    const std::size_t start = frames.size();
    frames.resize(start + plain.size() + tag_size);
    crypto_aead_chacha20poly1305_ietf_encrypt(reinterpret_cast<unsigned char*>(&frames[start]), nullptr,
                                              reinterpret_cast<const unsigned char*>(plain.data()), plain.size(),
                                              nullptr, 0, nullptr, out_.next_nonce().data(), out_.key.data());
}

std::optional<std::string_view> LinkCipher::open(char* sealed, std::size_t size) {
    auto* bytes = reinterpret_cast<unsigned char*>(sealed);
    const int failure = crypto_aead_chacha20poly1305_ietf_decrypt(bytes, nullptr, nullptr, bytes, size, nullptr, 0,
                                                                  in_.next_nonce().data(), in_.key.data());
    return failure == 0 ? std::optional(std::string_view(sealed, size - tag_size)) : std::nullopt;
}

void LinkCipher::append_length(std::string& bytes, std::size_t length) {
    for (std::size_t i = 0; i < length_size; ++i) bytes += static_cast<char>(length >> 8 * i);
}

std::size_t LinkCipher::length_at(const char* bytes) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < length_size; ++i) length |= std::size_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
    return length;
}

}  // namespace match3::server
