#pragma once

#include <google/protobuf/timestamp.pb.h>

#include "match3/v1/game.pb.h"
#include "server/net/http.hpp"

namespace match3::server {

[[nodiscard]] Response json(const google::protobuf::Message& message);
/// Success, with nothing to say.
[[nodiscard]] Response nothing();
// With the HTTP status that goes with the code.
[[nodiscard]] Response failure(const v1::Error& error);
[[nodiscard]] Response failure(v1::ErrorCode code, std::string_view message);
[[nodiscard]] Response unavailable();

void write_time(std::int64_t utc_ms, google::protobuf::Timestamp& out);

}  // namespace match3::server
