#pragma once

#include <google/protobuf/timestamp.pb.h>

#include <functional>

#include "match3/v1/game.pb.h"
#include "server/api/routes.hpp"

namespace match3::server {

[[nodiscard]] Response json(const google::protobuf::Message& message);
/// With the HTTP status that goes with the code.
[[nodiscard]] Response failure(v1::ErrorCode code, std::string_view message);

void write_time(std::int64_t utc_ms, google::protobuf::Timestamp& out);

/// Answers with what `work` returns, on the query thread.
void answer_from_query(const Services& services, const Reply& reply, std::function<Response(Store&)> work);

/// Answers with what `work` returns, once its writes are durable. Just before, `then` runs on the node's thread.
void answer_from_commit(const Services& services, const Reply& reply, std::function<Response(Store&)> work,
                        std::function<void()> then = {});

}  // namespace match3::server
