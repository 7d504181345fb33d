// The C interface to the schema.
#include "codec/codec.hpp"
#include "match3/version.h"

using namespace match3::sdk;

uint32_t match3_sdk_version() {
    return MATCH3_SDK_VERSION;
}

const char* match3_enum_name(const char* type, uint32_t value) {
    for (const EnumType* each : enum_types) {
        if (type == nullptr || each->name != type) continue;
        for (const EnumValue& known : each->values) {
            if (known.number == value) return known.name;
        }
    }
    return "";
}

size_t match3_to_json(const char* type, const void* message, char* text, size_t room) {
    std::string json;
    for (const MessageType* each : message_types) {
        if (type == nullptr || std::string_view(each->name) != type) continue;
        try {
            json = to_json({*each, message});
        } catch (const Malformed&) {
            json.clear();
        }
    }
    if (room > 0) text[json.copy(text, room - 1)] = '\0';
    return json.size();
}
