#pragma once

#include <cstdint>
#include <cstring>
#include <exception>
#include <string_view>

#include <protozero/pbf_reader.hpp>

namespace match3::wire {

struct Malformed : std::exception {};

inline void require(bool condition) {
    if (!condition) throw Malformed();
}

// A field is known by its number and its wire type together, so one of the wrong type is skipped as unknown.
constexpr std::uint32_t varint(std::uint32_t number) {
    return protozero::tag_and_type(number, protozero::pbf_wire_type::varint);
}
constexpr std::uint32_t fixed32(std::uint32_t number) {
    return protozero::tag_and_type(number, protozero::pbf_wire_type::fixed32);
}
constexpr std::uint32_t delimited(std::uint32_t number) {
    return protozero::tag_and_type(number, protozero::pbf_wire_type::length_delimited);
}

/// Walks the fields of one message. It consumes each whole, so that a caller may ignore any. Bad bytes throw.
class Fields {
public:
    explicit Fields(std::string_view message) : reader_(message.data(), message.size()) {}

    bool next() {
        if (!reader_.next()) return false;
        key_ = reader_.tag_and_type();
        switch (reader_.wire_type()) {
            case protozero::pbf_wire_type::varint: value_ = reader_.get_uint32(); break;
            case protozero::pbf_wire_type::fixed32: value_ = reader_.get_fixed32(); break;
            case protozero::pbf_wire_type::length_delimited: read_delimited(); break;
            default: reader_.skip();
        }
        return true;
    }

    [[nodiscard]] std::uint32_t key() const { return key_; }
    [[nodiscard]] std::uint32_t uint32() const { return value_; }
    [[nodiscard]] std::int32_t int32() const { return static_cast<std::int32_t>(value_); }
    [[nodiscard]] std::int32_t sint32() const { return protozero::decode_zigzag32(value_); }
    [[nodiscard]] bool boolean() const { return value_ != 0; }
    [[nodiscard]] std::string_view bytes() const { return bytes_; }

    [[nodiscard]] float float32() const {
        float value = 0;
        std::memcpy(&value, &value_, sizeof value);
        return value;
    }

    /// Visits the numbers in a repeated field, which a writer may or may not have packed.
    template <class Visit>
    void each_uint32(Visit visit) const {
        if (key_ == varint(key_ >> 3)) return visit(value_);
        if (key_ != delimited(key_ >> 3)) return;
        const char* const end = bytes_.data() + bytes_.size();
        for (const char* at = bytes_.data(); at != end;) {
            visit(static_cast<std::uint32_t>(protozero::decode_varint(&at, end)));
        }
    }

private:
    void read_delimited() {
        const std::size_t available = reader_.length();
        const protozero::data_view view = reader_.get_view();
        // protozero compares lengths as signed numbers, so with 32-bit pointers it lets one of 2 GiB through.
        require(view.size() <= available);
        bytes_ = {view.data(), view.size()};
    }

    protozero::pbf_reader reader_;
    std::uint32_t key_ = 0;
    std::uint32_t value_ = 0;
    std::string_view bytes_;
};

}  // namespace match3::wire
