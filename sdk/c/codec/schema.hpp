// Describes the generated structs and the routes, so that one codec serves them all. generated/tables.cpp fills it in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>

namespace match3::sdk {

/// Bytes or JSON that are not the message expected, or a struct that cannot be written.
struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

enum class Kind : std::uint8_t {
    boolean,
    uint32,
    int32,
    sint32,
    fixed32,
    float32,
    enumeration,
    uint64,
    int64,
    sint64,
    fixed64,
    float64,
    /// A Timestamp, which C has as milliseconds since 1970.
    time,
    text,
    bytes,
    message,
};

/// It says what lies at a field's `companion`.
enum class Shape : std::uint8_t {
    /// Nothing.
    single,
    /// A bool, for whether it is there.
    optional,
    /// The number of the oneof's field that is set.
    choice,
    /// The count.
    list,
    /// A list of messages that have a key and a value, and an object in JSON.
    map,
};

struct EnumValue {
    std::uint32_t number;
    const char* name;
};

struct EnumType {
    std::string_view name;
    std::span<const EnumValue> values;
};

struct MessageType;

struct Field {
    std::uint32_t number;
    /// As in JSON.
    const char* name;
    Kind kind;
    Shape shape;
    std::size_t offset;
    std::size_t companion;
    /// The MATCH3_SDK_VERSION that brought it. The struct of a program built before then ends without it.
    std::uint32_t since;
    const MessageType* message;
    const EnumType* enumeration;

    [[nodiscard]] bool repeats() const { return shape == Shape::list || shape == Shape::map; }
};

struct MessageType {
    const char* name;
    std::size_t size;
    std::span<const Field> fields;

    [[nodiscard]] const Field* field(std::uint32_t number) const {
        for (const Field& each : fields) {
            if (each.number == number) return &each;
        }
        return nullptr;
    }

    [[nodiscard]] const Field* field(std::string_view json_name) const {
        for (const Field& each : fields) {
            if (each.name == json_name) return &each;
        }
        return nullptr;
    }
};

struct Route {
    std::string_view method;
    /// With "{}" for each variable.
    std::string_view path;
    bool needs_token;
    const MessageType* takes;
    /// Null where the answer is a file, or an object with nothing in it.
    const MessageType* gives;
    bool gives_json;
};

extern const std::span<const MessageType* const> message_types;
extern const std::span<const EnumType* const> enum_types;
extern const std::span<const Route* const> all_routes;

}  // namespace match3::sdk
