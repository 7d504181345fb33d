#include "codec/structs.hpp"

namespace match3::sdk {
namespace {

constexpr std::string_view key_field = "requestKey";

std::size_t size_of(Kind kind) {
    switch (kind) {
        case Kind::boolean: return sizeof(bool);
        case Kind::uint32:
        case Kind::int32:
        case Kind::sint32:
        case Kind::fixed32:
        case Kind::float32:
        case Kind::enumeration: return sizeof(std::uint32_t);
        case Kind::text:
        case Kind::message: return sizeof(void*);
        case Kind::bytes: return sizeof(match3_bytes);
        default: return sizeof(std::uint64_t);
    }
}

template <class Held>
Held load(const std::byte* from) {
    return Value(from, sizeof(Held)).as<Held>();
}

template <class Held>
void store(std::byte* to, Held held) {
    Value::of(held).copy_to(to, sizeof(Held));
}

bool is_default(Kind kind, const Value& value) {
    if (kind == Kind::text) return value.text().empty();
    return kind == Kind::bytes ? value.bytes().empty() : value == Value();
}

std::vector<Value> values_in(const std::byte* message, const Field& field) {
    const std::size_t size = size_of(field.kind);
    std::vector<Value> values;
    if (field.repeats()) {
        const auto* items = load<const std::byte*>(message + field.offset);
        const std::uint32_t count = items ? load<std::uint32_t>(message + field.companion) : 0;
        values.reserve(count);
        for (std::size_t i = 0; i < count; ++i) values.emplace_back(items + i * size, size);
        return values;
    }
    const Value value(message + field.offset, size);
    const bool present = field.shape == Shape::optional ? load<bool>(message + field.companion)
                         : field.shape == Shape::choice ? load<std::uint32_t>(message + field.companion) == field.number
                                                        : !is_default(field.kind, value);
    if (present) values.push_back(value);
    return values;
}

}  // namespace

match3_bytes keep_bytes(Arena& arena, std::string_view bytes) {
    return {reinterpret_cast<const std::uint8_t*>(arena.keep_text(bytes)), bytes.size()};
}

Builder::Builder(const MessageType& type, Arena& arena)
    : type_(type), arena_(arena), message_(arena.allocate(type.size)), lists_(type.fields.size()) {
    for (const Field& field : type.fields) {
        if (!field.repeats()) clear(field);
    }
}

void Builder::clear(const Field& field) {
    (field.kind == Kind::text ? Value::of<const char*>("") : Value())
        .copy_to(message_ + field.offset, size_of(field.kind));
}

void Builder::put(const Field& field, const Value& value) {
    if (field.repeats()) return lists_[&field - type_.fields.data()].push_back(value);
    if (field.shape == Shape::optional) store(message_ + field.companion, true);
    if (field.shape == Shape::choice) {
        if (const Field* before = type_.field(load<std::uint32_t>(message_ + field.companion))) clear(*before);
        store(message_ + field.companion, field.number);
    }
    value.copy_to(message_ + field.offset, size_of(field.kind));
}

const void* Builder::finish() {
    for (std::size_t index = 0; index < lists_.size(); ++index) {
        const std::vector<Value>& list = lists_[index];
        if (list.empty()) continue;
        const Field& field = type_.fields[index];
        const std::size_t size = size_of(field.kind);
        std::byte* items = arena_.allocate(list.size() * size);
        for (std::size_t i = 0; i < list.size(); ++i) list[i].copy_to(items + i * size, size);
        store(message_ + field.offset, items);
        store(message_ + field.companion, static_cast<std::uint32_t>(list.size()));
    }
    return message_;
}

std::vector<Value> Source::values(const Field& field) const {
    std::vector<Value> found;
    if (message != nullptr && field.since <= version) found = values_in(static_cast<const std::byte*>(message), field);
    if (found.empty() && *request_key != '\0' && field.name == key_field) found.push_back(Value::of(request_key));
    return found;
}

std::string Source::key() const {
    const Field* field = type.field(key_field);
    const std::vector<Value> found = field ? values(*field) : std::vector<Value>();
    return found.empty() ? "" : std::string(found.front().text());
}

}  // namespace match3::sdk
