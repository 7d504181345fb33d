#include <charconv>
#include <limits>

#include <nlohmann/json.hpp>

#include "codec/codec.hpp"
#include "codec/text_forms.hpp"

namespace match3::sdk {
namespace {

using Json = nlohmann::json;

[[noreturn]] void refuse(const Field& field) {
    throw Malformed(std::string("the field \"").append(field.name).append("\" has a value of the wrong kind"));
}

const std::string& text_in(const Field& field, const Json& json) {
    if (!json.is_string()) refuse(field);
    return json.get_ref<const std::string&>();
}

/// The mapping lets any whole number be a string.
template <class Number>
Value read_whole(const Field& field, const Json& json) {
    const std::string digits = json.is_number_integer() ? json.dump() : text_in(field, json);
    Number number = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (fault != std::errc() || end != digits.data() + digits.size()) refuse(field);
    return Value::of(number);
}

template <class Real>
Value read_real(const Field& field, const Json& json) {
    using Limits = std::numeric_limits<Real>;
    if (json.is_number() && std::abs(json.get<double>()) <= Limits::max()) return Value::of(json.get<Real>());
    const std::string& word = text_in(field, json);
    if (word == "NaN") return Value::of(Limits::quiet_NaN());
    if (word != "Infinity" && word != "-Infinity") refuse(field);
    return Value::of(word == "Infinity" ? Limits::infinity() : -Limits::infinity());
}

Value read_enum(const Field& field, const Json& json) {
    if (json.is_number()) return read_whole<std::int32_t>(field, json);
    for (const EnumValue& value : field.enumeration->values) {
        if (text_in(field, json) == value.name) return Value::of(value.number);
    }
    return {};
}

const void* read_object(const MessageType& type, const Json& json, Arena& arena, int depth);

Value read_json_value(const Field& field, const Json& json, Arena& arena, int depth) {
    switch (field.kind) {
        case Kind::boolean:
            if (json.is_boolean()) return Value::of(json.get<bool>());
            break;
        case Kind::uint32:
        case Kind::fixed32: return read_whole<std::uint32_t>(field, json);
        case Kind::int32:
        case Kind::sint32: return read_whole<std::int32_t>(field, json);
        case Kind::uint64:
        case Kind::fixed64: return read_whole<std::uint64_t>(field, json);
        case Kind::int64:
        case Kind::sint64: return read_whole<std::int64_t>(field, json);
        case Kind::float32: return read_real<float>(field, json);
        case Kind::float64: return read_real<double>(field, json);
        case Kind::enumeration: return read_enum(field, json);
        case Kind::text: return Value::of(arena.keep_text(text_in(field, json)));
        case Kind::time:
            if (const auto ms = read_time_text(text_in(field, json))) return Value::of(*ms);
            break;
        case Kind::bytes:
            if (const auto bytes = read_base64(text_in(field, json))) return Value::of(keep_bytes(arena, *bytes));
            break;
        case Kind::message:
            if (json.is_object()) return Value::of(read_object(*field.message, json, arena, depth + 1));
            break;
    }
    refuse(field);
}

void read_map(const Field& field, const Json& json, Builder& builder, Arena& arena, int depth) {
    if (!json.is_object()) refuse(field);
    const Field& key = field.message->fields[0];
    const Field& value = field.message->fields[1];
    for (auto item = json.begin(); item != json.end(); ++item) {
        Builder entry(*field.message, arena);
        entry.put(key, read_json_value(key, item.key(), arena, depth));
        entry.put(value, read_json_value(value, *item, arena, depth));
        builder.put(field, Value::of(entry.finish()));
    }
}

const void* read_object(const MessageType& type, const Json& json, Arena& arena, int depth) {
    if (depth > max_nesting) throw Malformed("it is nested too deeply");
    Builder builder(type, arena);
    for (const Field& field : type.fields) {
        const auto found = json.find(field.name);
        if (found == json.end() || found->is_null()) continue;
        if (field.shape == Shape::map) {
            read_map(field, *found, builder, arena, depth);
        } else if (field.shape == Shape::list) {
            if (!found->is_array()) refuse(field);
            for (const Json& item : *found) builder.put(field, read_json_value(field, item, arena, depth));
        } else {
            builder.put(field, read_json_value(field, *found, arena, depth));
        }
    }
    return builder.finish();
}

Json object_of(const Source& source);

Json json_of(const Source& source, const Field& field, const Value& value) {
    switch (field.kind) {
        case Kind::boolean: return value.as<bool>();
        case Kind::uint32:
        case Kind::fixed32: return value.as<std::uint32_t>();
        case Kind::int32:
        case Kind::sint32: return value.as<std::int32_t>();
        case Kind::uint64:
        case Kind::fixed64: return std::to_string(value.as<std::uint64_t>());
        case Kind::int64:
        case Kind::sint64: return std::to_string(value.as<std::int64_t>());
        case Kind::float32: return value.as<float>();
        case Kind::float64: return value.as<double>();
        case Kind::text: return std::string(value.text());
        case Kind::time: return time_text_of(value.as<std::int64_t>());
        case Kind::bytes: return base64_of(value.bytes());
        case Kind::message: return object_of(source.inner(field, value));
        case Kind::enumeration: break;
    }
    for (const EnumValue& known : field.enumeration->values) {
        if (known.number == value.as<std::uint32_t>()) return known.name;
    }
    return value.as<std::int32_t>();
}

/// In a map, a key or a value that has its default is still written.
Json part_of_entry(const Source& entry, std::size_t index) {
    const Field& field = entry.type.fields[index];
    const std::vector<Value> values = entry.values(field);
    return json_of(entry, field, values.empty() ? Value() : values.front());
}

Json object_of(const Source& source) {
    Json object = Json::object();
    for (const Field& field : source.type.fields) {
        for (const Value& value : source.values(field)) {
            Json& place = object[field.name];
            if (field.shape == Shape::map) {
                const Source entry = source.inner(field, value);
                const Json key = part_of_entry(entry, 0);
                place[key.is_string() ? key.get<std::string>() : key.dump()] = part_of_entry(entry, 1);
            } else if (field.shape == Shape::list) {
                place.push_back(json_of(source, field, value));
            } else {
                place = json_of(source, field, value);
            }
        }
    }
    return object;
}

}  // namespace

const void* from_json(const MessageType& type, std::string_view text, Arena& arena) {
    const Json json = Json::parse(text.data(), text.data() + text.size(), nullptr, false);
    if (!json.is_object()) throw Malformed("it is not a JSON object");
    return read_object(type, json, arena, 0);
}

std::string to_json(const Source& source) {
    try {
        return object_of(source).dump();
    } catch (const Json::exception&) {
        throw Malformed("a text is not UTF-8");
    }
}

}  // namespace match3::sdk
