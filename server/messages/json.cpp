#include "server/messages/json.hpp"

#include <google/protobuf/util/json_util.h>
#include <algorithm>

#include "match3/model/check.hpp"

namespace match3::server {
namespace {

constexpr std::size_t max_json_cause_length = 160;

}  // namespace

std::string to_json(const google::protobuf::Message& message) {
    google::protobuf::util::JsonPrintOptions options;
    options.always_print_primitive_fields = true;
    std::string json;
    MATCH3_CHECK(google::protobuf::util::MessageToJsonString(message, &json, options).ok());
    return json;
}

std::optional<std::string> from_json(std::string_view json, google::protobuf::Message& message) {
    const auto status = google::protobuf::util::JsonStringToMessage({json.data(), json.size()}, &message);
    if (status.ok()) return std::nullopt;
    std::string cause = status.message().as_string().substr(0, max_json_cause_length);
    std::replace_if(
        cause.begin(), cause.end(), [](unsigned char c) { return c < ' ' || c > '~'; }, ' ');
    return "not a " + message.GetDescriptor()->name() + " in JSON: " + cause;
}

std::optional<std::string> check_json_depth(std::string_view json, int limit) {
    int depth = 0;
    // The parser takes either kind of quote.
    char quote = 0;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char c = json[at];
        if (quote != 0) {
            if (c == '\\') ++at;
            if (c == quote) quote = 0;
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else if (c == ']' || c == '}') {
            --depth;
        } else if ((c == '[' || c == '{') && ++depth > limit) {
            return "the JSON is nested more than " + std::to_string(limit) + " deep";
        }
    }
    return std::nullopt;
}

}  // namespace match3::server
