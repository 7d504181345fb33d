#pragma once

#include "server/api/call.hpp"

namespace match3::server {

/// As `Answer::query(work).gzipped()`, for work that grows with the levels or with a player's past. Such queries run
/// one at a time on one reader, so that however many of them come, short ones get past.
[[nodiscard]] Answer long_query(const Call& call, Answer::Work work);

}  // namespace match3::server
