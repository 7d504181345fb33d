#include "server/net/frames.hpp"

#include <optional>
#include <utility>

#include "server/log/text.hpp"

namespace match3::server {
namespace {

constexpr std::uint8_t final_bit = 0x80;
constexpr std::uint8_t reserved_bits = 0x70;
constexpr std::uint8_t mask_bit = 0x80;
constexpr std::size_t mask_size = 4;
constexpr std::size_t max_short_length = 125;
constexpr std::uint8_t length_in_2_bytes = 126;
constexpr std::uint8_t length_in_8_bytes = 127;

std::uint64_t big_endian(std::span<const char> bytes) {
    std::uint64_t number = 0;
    for (const char byte : bytes) number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

std::size_t extra_length_bytes(std::uint64_t length) {
    return length <= max_short_length ? 0 : length <= UINT16_MAX ? 2 : 8;
}

bool is_control(Opcode opcode) {
    return opcode >= Opcode::close;
}

bool is_utf8(std::string_view text) {
    return valid_utf8(text) == text;
}

std::uint16_t answer_to_close(std::string_view payload) {
    if (payload.empty()) return close_code::normal;
    const auto code = static_cast<std::uint16_t>(payload.size() >= 2 ? big_endian(payload.substr(0, 2)) : 0);
    const bool may_be_sent =
        (code >= 1000 && code <= 1014 && (code < 1004 || code > 1006)) || (code >= 3000 && code < 5000);
    if (!may_be_sent) return close_code::protocol_error;
    return is_utf8(payload.substr(2)) ? code : close_code::not_utf8;
}

}  // namespace

void append_frame(std::string& bytes, Opcode opcode, std::string_view payload) {
    const std::size_t extra = extra_length_bytes(payload.size());
    bytes += static_cast<char>(final_bit | static_cast<std::uint8_t>(opcode));
    bytes += static_cast<char>(extra == 0 ? payload.size() : extra == 2 ? length_in_2_bytes : length_in_8_bytes);
    for (std::size_t i = extra; i-- > 0;) bytes += static_cast<char>(payload.size() >> 8 * i);
    bytes += payload;
}

struct FrameReader::Header {
    /// Nothing until its length has come.
    static std::optional<Header> at_start_of(std::span<const char> bytes) {
        if (bytes.size() < 2) return std::nullopt;
        const auto first = static_cast<std::uint8_t>(bytes[0]);
        const auto second = static_cast<std::uint8_t>(bytes[1]);
        const std::uint8_t short_length = second & ~mask_bit;
        const std::size_t extra = short_length == length_in_8_bytes ? 8 : short_length == length_in_2_bytes ? 2 : 0;
        if (bytes.size() < 2 + extra) return std::nullopt;
        const std::uint64_t length = extra == 0 ? short_length : big_endian(bytes.subspan(2, extra));
        const bool sound =
            (first & reserved_bits) == 0 && (second & mask_bit) != 0 && extra == extra_length_bytes(length);
        return Header{static_cast<Opcode>(first & 0x0f), (first & final_bit) != 0, sound, 2 + extra + mask_size,
                      length};
    }

    Opcode opcode;
    bool is_final;
    bool sound;
    /// With the mask, which ends it.
    std::size_t size;
    std::uint64_t payload_size;
};

std::uint16_t FrameReader::check(const Header& header, FrameLimits limits) const {
    const bool fits =
        is_control(header.opcode)
            ? header.opcode <= Opcode::pong && header.is_final && header.payload_size <= max_short_length
            : header.opcode <= Opcode::binary && (header.opcode == Opcode::continuation) == (fragments_ != 0);
    if (!header.sound || !fits) return close_code::protocol_error;
    if (is_control(header.opcode)) return 0;
    const bool too_big = header.payload_size > limits.bytes - message_.size() || fragments_ == limits.fragments;
    return too_big ? close_code::too_big : 0;
}

std::uint16_t FrameReader::take_all(std::span<char>& bytes, FrameLimits limits, Listener& listener) {
    while (const auto header = Header::at_start_of(bytes)) {
        if (const std::uint16_t code = check(*header, limits)) return code;
        if (bytes.size() < header->size + header->payload_size) break;
        char* const start = bytes.data() + header->size;
        const char* const mask = start - mask_size;
        for (std::size_t i = 0; i < header->payload_size; ++i)
            start[i] = static_cast<char>(start[i] ^ mask[i % mask_size]);
        bytes = bytes.subspan(header->size + header->payload_size);

        std::string_view payload(start, header->payload_size);
        Opcode opcode = header->opcode;
        if (opcode == Opcode::close) return answer_to_close(payload);
        std::string whole;
        if (!header->is_final || opcode == Opcode::continuation) {
            if (fragments_++ == 0) opcode_ = opcode;
            message_ += payload;
            if (!header->is_final) continue;
            fragments_ = 0;
            whole.swap(message_);
            payload = whole;
            opcode = opcode_;
        }
        if (opcode == Opcode::text && !is_utf8(payload)) return close_code::not_utf8;
        if (!listener.frame(opcode, payload)) bytes = {};
    }
    return 0;
}

std::uint16_t FrameReader::read(std::span<char> bytes, FrameLimits limits, Listener& listener) {
    std::string joined;
    if (!unread_.empty()) {
        joined.swap(unread_);
        bytes = joined.append(bytes.data(), bytes.size());
    }
    const std::uint16_t code = take_all(bytes, limits, listener);
    if (code == 0 && !bytes.empty()) unread_.assign(bytes.data(), bytes.size());
    return code;
}

}  // namespace match3::server
