#pragma once

#include <string>
#include <string_view>

namespace match3::fuzz {

/// A WebSocket frame as a client sends it, even one that breaks the rules. `first` holds the final bit and the opcode.
inline std::string client_frame(int first, std::string_view payload) {
    constexpr std::string_view mask = "\x37\xfa\x21\x3d";
    const std::size_t size = payload.size();
    const std::size_t length_bytes = size < 126 ? 0 : size <= 0xffff ? 2 : 8;
    const std::size_t short_length = length_bytes == 0 ? size : length_bytes == 2 ? 126 : 127;
    std::string frame{static_cast<char>(first), static_cast<char>(0x80 | short_length)};
    for (std::size_t i = length_bytes; i-- > 0;) frame += static_cast<char>(size >> 8 * i);
    frame += mask;
    for (std::size_t i = 0; i < size; ++i) frame += static_cast<char>(payload[i] ^ mask[i % mask.size()]);
    return frame;
}

}  // namespace match3::fuzz
