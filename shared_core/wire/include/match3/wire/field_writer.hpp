#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace match3::wire {

/// Writes protobuf's wire format into a buffer that is used again, where a string would be checked for room at each
/// byte. An empty message is kept, as a field with presence needs.
class FieldWriter {
public:
    explicit FieldWriter(std::vector<char>& buffer) : buffer_(buffer), at_(buffer.data()), end_(at_ + buffer.size()) {}

    [[nodiscard]] std::string_view bytes() const { return {buffer_.data(), size()}; }

    /// Bare, as in a packed list.
    void varint(std::uint64_t value) {
        make_room(max_varint_size);
        at_ = put_varint(at_, value);
    }

    void present_number(int field, std::uint64_t value) {
        varint(static_cast<std::uint64_t>(field) << 3);
        varint(value);
    }
    // These two leave out a 0.
    void number(int field, std::uint64_t value) {
        if (value != 0) present_number(field, value);
    }
    void fixed32(int field, std::uint32_t value) {
        if (value == 0) return;
        varint(static_cast<std::uint64_t>(field) << 3 | fixed32_type);
        make_room(sizeof value);
        for (std::size_t i = 0; i < sizeof value; ++i) *at_++ = static_cast<char>(value >> 8 * i);
    }

    void bytes(int field, std::string_view value) {
        nested(field, [&] {
            make_room(value.size());
            at_ += value.copy(at_, value.size());
        });
    }

    /// A message, whose fields `write` writes.
    template <class Write>
    void nested(int field, Write write) {
        varint(static_cast<std::uint64_t>(field) << 3 | delimited_type);
        varint(0);
        const std::size_t start = size();
        write();
        const std::size_t length = size() - start;
        length < 0x80 ? void(buffer_[start - 1] = static_cast<char>(length)) : put_long_length(start, length);
    }

private:
    static constexpr std::size_t max_varint_size = 10;
    static constexpr int delimited_type = 2;
    static constexpr int fixed32_type = 5;

    static char* put_varint(char* at, std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) *at++ = static_cast<char>(value | 0x80);
        *at = static_cast<char>(value);
        return at + 1;
    }

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(at_ - buffer_.data()); }

    void make_room(std::size_t more) {
        if (static_cast<std::size_t>(end_ - at_) < more) grow(more);
    }

    [[gnu::noinline]] void grow(std::size_t more) {
        const std::size_t used = size();
        buffer_.resize(2 * (used + more));
        at_ = buffer_.data() + used;
        end_ = buffer_.data() + buffer_.size();
    }

    [[gnu::noinline]] void put_long_length(std::size_t start, std::size_t length) {
        std::size_t extra = 0;
        while (length >> 7 * (extra + 1) != 0) ++extra;
        make_room(extra);
        std::memmove(&buffer_[start + extra], &buffer_[start], length);
        put_varint(&buffer_[start - 1], length);
        at_ += extra;
    }

    std::vector<char>& buffer_;
    char* at_;
    char* end_;
};

}  // namespace match3::wire
