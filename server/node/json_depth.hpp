#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace match3::server {

/// Says so if arrays and objects nest more than `limit` deep. Whether the text is JSON at all is for the parser.
inline std::optional<std::string> check_json_depth(std::string_view json, int limit) {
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
