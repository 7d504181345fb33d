#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "codec/codec.hpp"
#include "codec/text_forms.hpp"

namespace match3::sdk {
namespace {

using protozero::pbf_reader;
using protozero::pbf_wire_type;
using protozero::pbf_writer;

constexpr std::int64_t nanos_per_ms = 1'000'000;

pbf_wire_type wire_type_of(Kind kind) {
    switch (kind) {
        case Kind::fixed32:
        case Kind::float32: return pbf_wire_type::fixed32;
        case Kind::fixed64:
        case Kind::float64: return pbf_wire_type::fixed64;
        case Kind::time:
        case Kind::text:
        case Kind::bytes:
        case Kind::message: return pbf_wire_type::length_delimited;
        default: return pbf_wire_type::varint;
    }
}

std::string_view read_delimited(pbf_reader& reader) {
    const std::size_t available = reader.length();
    const protozero::data_view view = reader.get_view();
    // protozero compares lengths as signed numbers, so with 32-bit pointers it lets one of 2 GiB through.
    if (view.size() > available) throw Malformed("a field is cut short");
    return {view.data(), view.size()};
}

Value from_number(Kind kind, std::uint64_t number) {
    const auto low = static_cast<std::uint32_t>(number);
    switch (kind) {
        case Kind::boolean: return Value::of(number != 0);
        case Kind::sint32: return Value::of(protozero::decode_zigzag32(low));
        case Kind::sint64: return Value::of(protozero::decode_zigzag64(number));
        case Kind::uint64:
        case Kind::int64:
        case Kind::fixed64:
        case Kind::float64: return Value::of(number);
        default: return Value::of(low);
    }
}

void read_packed(const Field& field, std::string_view bytes, Builder& builder) {
    const pbf_wire_type wire_type = wire_type_of(field.kind);
    const char* const end = bytes.data() + bytes.size();
    for (const char* at = bytes.data(); at != end;) {
        std::uint64_t number = 0;
        if (wire_type == pbf_wire_type::varint) {
            number = protozero::decode_varint(&at, end);
        } else {
            const int size = wire_type == pbf_wire_type::fixed32 ? 4 : 8;
            if (end - at < size) throw Malformed("a list is cut short");
            for (int i = 0; i < size; ++i) number |= std::uint64_t{static_cast<std::uint8_t>(*at++)} << 8 * i;
        }
        builder.put(field, from_number(field.kind, number));
    }
}

std::int64_t read_time(std::string_view bytes) {
    std::int64_t seconds = 0;
    std::int32_t nanos = 0;
    for (pbf_reader reader(bytes.data(), bytes.size()); reader.next();) {
        switch (reader.tag_and_type()) {
            case protozero::tag_and_type(1U, pbf_wire_type::varint): seconds = reader.get_int64(); break;
            case protozero::tag_and_type(2U, pbf_wire_type::varint): nanos = reader.get_int32(); break;
            default: reader.skip();
        }
    }
    if (seconds < earliest_ms / 1000 || seconds > latest_ms / 1000) throw Malformed("a time is out of range");
    return seconds * 1000 + nanos / nanos_per_ms;
}

const void* read_message(const MessageType& type, std::string_view bytes, Arena& arena, int depth);

Value read_value(const Field& field, pbf_reader& reader, Arena& arena, int depth) {
    switch (field.kind) {
        case Kind::time: return Value::of(read_time(read_delimited(reader)));
        case Kind::text: return Value::of(arena.keep_text(read_delimited(reader)));
        case Kind::bytes: return Value::of(keep_bytes(arena, read_delimited(reader)));
        case Kind::message: return Value::of(read_message(*field.message, read_delimited(reader), arena, depth + 1));
        case Kind::fixed32:
        case Kind::float32: return Value::of(reader.get_fixed32());
        case Kind::fixed64:
        case Kind::float64: return Value::of(reader.get_fixed64());
        default: return from_number(field.kind, reader.get_uint64());
    }
}

const void* read_message(const MessageType& type, std::string_view bytes, Arena& arena, int depth) {
    if (depth > max_nesting) throw Malformed("it is nested too deeply");
    Builder builder(type, arena);
    for (pbf_reader reader(bytes.data(), bytes.size()); reader.next();) {
        const Field* field = type.field(reader.tag());
        if (field != nullptr && reader.wire_type() == wire_type_of(field->kind)) {
            builder.put(*field, read_value(*field, reader, arena, depth));
        } else if (reader.wire_type() != pbf_wire_type::length_delimited) {
            reader.skip();
        } else if (const std::string_view packed = read_delimited(reader); field != nullptr && field->repeats()) {
            read_packed(*field, packed, builder);
        }
    }
    return builder.finish();
}

std::string time_to_binary(std::int64_t ms) {
    const std::int64_t past_second = (ms % 1000 + 1000) % 1000;
    std::string bytes;
    pbf_writer writer(bytes);
    writer.add_int64(1, (ms - past_second) / 1000);
    writer.add_int32(2, static_cast<std::int32_t>(past_second * nanos_per_ms));
    return bytes;
}

void write_value(pbf_writer& writer, const Source& source, const Field& field, const Value& value) {
    const std::uint32_t tag = field.number;
    switch (field.kind) {
        case Kind::boolean: return writer.add_bool(tag, value.as<bool>());
        case Kind::uint32: return writer.add_uint32(tag, value.as<std::uint32_t>());
        case Kind::int32:
        case Kind::enumeration: return writer.add_int32(tag, value.as<std::int32_t>());
        case Kind::sint32: return writer.add_sint32(tag, value.as<std::int32_t>());
        case Kind::fixed32:
        case Kind::float32: return writer.add_fixed32(tag, value.as<std::uint32_t>());
        case Kind::uint64:
        case Kind::int64: return writer.add_uint64(tag, value.as<std::uint64_t>());
        case Kind::sint64: return writer.add_sint64(tag, value.as<std::int64_t>());
        case Kind::fixed64:
        case Kind::float64: return writer.add_fixed64(tag, value.as<std::uint64_t>());
        case Kind::time: return writer.add_message(tag, time_to_binary(value.as<std::int64_t>()));
        case Kind::text: return writer.add_string(tag, std::string(value.text()));
        case Kind::bytes: return writer.add_bytes(tag, std::string(value.bytes()));
        case Kind::message: return writer.add_message(tag, to_binary(source.inner(field, value)));
    }
}

}  // namespace

const void* from_binary(const MessageType& type, std::string_view bytes, Arena& arena) {
    try {
        return read_message(type, bytes, arena, 0);
    } catch (const protozero::exception& cause) {
        throw Malformed(cause.what());
    }
}

std::string to_binary(const Source& source) {
    std::string bytes;
    pbf_writer writer(bytes);
    for (const Field& field : source.type.fields) {
        for (const Value& value : source.values(field)) write_value(writer, source, field, value);
    }
    return bytes;
}

}  // namespace match3::sdk
