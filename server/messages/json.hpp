#pragma once

#include <google/protobuf/message.h>
#include <optional>
#include <string>
#include <string_view>

namespace match3::server {

[[nodiscard]] std::string to_json(const google::protobuf::Message& message);
/// Returns the cause, in printable ASCII, if the text is not this message.
[[nodiscard]] std::optional<std::string> from_json(std::string_view json, google::protobuf::Message& message);

/// Says so if arrays and objects nest more than `limit` deep. Whether the text is JSON at all is for the parser.
[[nodiscard]] std::optional<std::string> check_json_depth(std::string_view json, int limit);

}  // namespace match3::server
