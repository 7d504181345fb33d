#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace match3 {

template <std::size_t size>
using Bytes = std::array<std::uint8_t, size>;

template <std::size_t size>
std::string_view view(const Bytes<size>& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), size};
}

/// Nothing, unless the length is right.
template <class Array>
std::optional<Array> from_bytes(std::string_view text) {
    Array bytes{};
    if (text.size() != bytes.size()) return std::nullopt;
    std::memcpy(bytes.data(), text.data(), text.size());
    return bytes;
}

template <std::size_t size>
std::string to_hex(const Bytes<size>& bytes) {
    std::string text;
    text.reserve(2 * size);
    for (const unsigned byte : bytes) text.append({"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]});
    return text;
}

/// Nothing, unless the text is exactly that many bytes in hexadecimal.
template <class Array>
std::optional<Array> from_hex(std::string_view text) {
    Array bytes{};
    if (text.size() != 2 * bytes.size()) return std::nullopt;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = static_cast<char>(text[i] | 0x20);
        const bool is_digit = text[i] >= '0' && text[i] <= '9';
        if (!is_digit && (letter < 'a' || letter > 'f')) return std::nullopt;
        bytes[i / 2] = static_cast<std::uint8_t>(bytes[i / 2] << 4 | (is_digit ? text[i] - '0' : letter - 'a' + 10));
    }
    return bytes;
}

}  // namespace match3
