// Fills in and reads the generated structs, by their tables.
#pragma once

#include <array>
#include <bit>
#include <string>
#include <vector>

#include "codec/arena.hpp"
#include "match3/base.h"

namespace match3::sdk {

// No message of the schema holds its own kind, but a later one may.
inline constexpr int max_nesting = 32;

/// One value of any kind, as a struct holds it.
class Value {
public:
    Value() = default;
    Value(const void* from, std::size_t size) { std::memcpy(bytes_.data(), from, size); }

    template <class Held>
    static Value of(Held held) {
        return {static_cast<const void*>(&held), sizeof(Held)};
    }

    template <class Held>
    [[nodiscard]] Held as() const {
        Held held{};
        copy_to(static_cast<void*>(&held), sizeof(Held));
        return held;
    }

    /// A caller may leave a text null.
    [[nodiscard]] std::string_view text() const { return as<const char*>() ? as<const char*>() : ""; }
    [[nodiscard]] std::string_view bytes() const {
        const auto held = as<match3_bytes>();
        return {reinterpret_cast<const char*>(held.data), held.data ? held.size : 0};
    }

    void copy_to(void* to, std::size_t size) const { std::memcpy(to, bytes_.data(), size); }

    friend bool operator==(const Value&, const Value&) = default;

private:
    std::array<std::byte, 16> bytes_{};
};

[[nodiscard]] match3_bytes keep_bytes(Arena& arena, std::string_view bytes);

/// Makes one struct in an arena. Its texts are never null.
class Builder {
public:
    Builder(const MessageType& type, Arena& arena);

    /// Adds to a list, and replaces anything else.
    void put(const Field& field, const Value& value);
    [[nodiscard]] const void* finish();

private:
    void clear(const Field& field);

    const MessageType& type_;
    Arena& arena_;
    std::byte* message_;
    /// For each of the type's fields.
    std::vector<std::vector<Value>> lists_;
};

/// A struct to be written out, which may be a caller's.
struct Source {
    const MessageType& type;
    /// Null stands for one that is all zeros.
    const void* message = nullptr;
    /// That of the headers from which it was compiled.
    std::uint32_t version = UINT32_MAX;
    /// For a `request_key` that was left empty.
    const char* request_key = "";

    /// None where the field is absent or has its default.
    [[nodiscard]] std::vector<Value> values(const Field& field) const;
    [[nodiscard]] Source inner(const Field& field, const Value& value) const {
        return {*field.message, value.as<const void*>(), version};
    }
    /// Empty if the type has no such field.
    [[nodiscard]] std::string key() const;
};

}  // namespace match3::sdk
