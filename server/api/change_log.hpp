#pragma once

// Puts every change that is made through the admin API in the log of changes.

#include "server/api/routes.hpp"

namespace match3::server {

/// The same answer, which now leaves a line if it changes anything. No change can outlast a crash without its line:
/// that is written in the answer's own transaction, or else committed before the deferred work begins.
[[nodiscard]] Answer with_line_in_log(const Route& route, const Call& call, Answer answer);

}  // namespace match3::server
