#pragma once

// Strict reading of protobuf fields. Everything here throws `Malformed`.

#include <protozero/pbf_writer.hpp>
#include <protozero/varint.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "match3/model/result.hpp"
#include "match3/replay/bytes.hpp"
#include "match3/rules/boosters.hpp"

namespace match3 {

struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// One message's fields in turn. protozero's own reader cuts tags and lengths to 32 bits, so it is not used.
class Fields {
public:
    /// Only the `repeated` fields may come twice. Protobuf would merge any other, which verifiers might do differently.
    Fields(std::string_view bytes, const char* message, std::initializer_list<int> repeated = {})
        : rest_(bytes), message_(message) {
        for (const int field : repeated) repeated_ |= std::uint64_t{1} << field;
    }

    bool next() {
        if (rest_.empty()) return false;
        const std::uint64_t tag = take_varint(rest_);
        if (tag >> 3 == 0 || tag > UINT32_MAX) throw protozero::invalid_tag_exception();
        tag_ = static_cast<std::uint32_t>(tag);
        if (number() >= 64) unknown();
        const std::uint64_t bit = std::uint64_t{1} << number();
        if ((seen_ & bit & ~repeated_) != 0) fail("comes twice");
        seen_ |= bit;
        return true;
    }
    [[nodiscard]] std::uint32_t number() const { return tag_ >> 3; }

    template <class Number>
    Number integer(std::uint64_t most) {
        expect(protozero::pbf_wire_type::varint);
        const std::uint64_t value = take_varint(rest_);
        if (value > most) fail("is out of range");
        return static_cast<Number>(value);
    }
    std::uint32_t uint32() { return integer<std::uint32_t>(UINT32_MAX); }
    int sint32() { return protozero::decode_zigzag32(uint32()); }
    bool flag() { return integer<bool>(1); }

    /// A value from 1 to `last`.
    template <class Enum>
    Enum enumerator(Enum last) {
        const auto value = integer<Enum>(static_cast<std::uint64_t>(last));
        if (value == Enum{}) fail("is out of range");
        return value;
    }

    std::string_view bytes() {
        expect(protozero::pbf_wire_type::length_delimited);
        const std::uint64_t length = take_varint(rest_);
        if (length > rest_.size()) throw protozero::end_of_buffer_exception();
        const std::string_view data = rest_.substr(0, static_cast<std::size_t>(length));
        rest_.remove_prefix(data.size());
        return data;
    }

    template <class Array>
    Array fixed_bytes() {
        const auto array = from_bytes<Array>(bytes());
        if (!array) fail("has the wrong length");
        return *array;
    }

    /// Calls `visit` with each number of a packed field.
    template <class Visit>
    void packed(Visit visit) {
        for (std::string_view data = bytes(); !data.empty();) {
            const std::uint64_t value = take_varint(data);
            if (value > UINT32_MAX) fail("is out of range");
            visit(static_cast<std::uint32_t>(value));
        }
    }

    /// Adds the numbers of a packed field to a list that may hold `most`.
    void append_packed(std::vector<std::uint32_t>& list, std::size_t most) {
        packed([&](std::uint32_t number) {
            if (list.size() == most) fail("is too long");
            list.push_back(number);
        });
    }

    /// For after the last field.
    void require(std::initializer_list<int> fields) const {
        for (const int field : fields) {
            if ((seen_ >> field & 1) == 0) fail(field, "is missing");
        }
    }

    [[noreturn]] void unknown() const { fail("is unknown to this version"); }

    [[noreturn]] void fail(const char* fault) const { fail(number(), fault); }

private:
    [[noreturn]] void fail(std::uint32_t field, const char* fault) const {
        throw Malformed("field " + std::to_string(field) + " of " + message_ + " " + fault);
    }

    void expect(protozero::pbf_wire_type type) const {
        if ((tag_ & 7) != static_cast<std::uint32_t>(type)) fail("has the wrong type");
    }

    /// Only the shortest form of a number passes. protozero drops the bits beyond 64, and so reads 2^64 as a long 0.
    std::uint64_t take_varint(std::string_view& bytes) const {
        const char* end = bytes.data();
        const std::uint64_t value = protozero::decode_varint(&end, bytes.data() + bytes.size());
        const auto length = end - bytes.data();
        if (length > 1 && length != protozero::length_of_varint(value)) {
            throw Malformed(std::string(message_) +
                            " has a varint that is longer than its number needs, or over 64 bits");
        }
        bytes.remove_prefix(length);
        return value;
    }

    std::string_view rest_;
    std::uint32_t tag_ = 0;
    const char* message_;
    std::uint64_t repeated_ = 0;
    std::uint64_t seen_ = 0;
};

/// Runs a decoder, and gives what it throws as the error.
template <class Decode>
auto decoding(Decode decode) -> Result<decltype(decode()), std::string> {
    try {
        return decode();
    } catch (const Malformed& fault) {
        return std::string(fault.what());
    } catch (const protozero::exception&) {
        return std::string("the bytes are not protobuf");
    }
}

/// Leaves out a zero, as proto3 does.
template <class Number>
void write_number(protozero::pbf_writer& writer, std::uint32_t field, Number value) {
    if (value != Number{}) writer.add_uint64(field, static_cast<std::uint64_t>(value));
}

inline void write_bytes(protozero::pbf_writer& writer, std::uint32_t field, std::string_view bytes) {
    writer.add_bytes(field, bytes.data(), bytes.size());
}

/// Unlike a nested `pbf_writer`, this writes a message that is empty too.
template <class Write>
void write_message(protozero::pbf_writer& writer, std::uint32_t field, Write write) {
    std::string bytes;
    protozero::pbf_writer inner(bytes);
    write(inner);
    write_bytes(writer, field, bytes);
}

inline Boosters read_boosters(std::string_view bytes) {
    Boosters boosters;
    for (Fields in(bytes, "the boosters"); in.next();) {
        if (in.number() > all_boosters.size()) in.unknown();
        boosters[static_cast<Booster>(in.number())] = in.uint32();
    }
    return boosters;
}

inline void write_boosters(protozero::pbf_writer& writer, std::uint32_t field, const Boosters& boosters) {
    write_message(writer, field, [&](protozero::pbf_writer& counts) {
        for (const Booster booster : all_boosters) write_number(counts, static_cast<int>(booster), boosters[booster]);
    });
}

}  // namespace match3
