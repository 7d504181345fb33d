#pragma once

#include <functional>

namespace match3::server {

/// Calls `start` again for as long as it throws `Unreachable`. Until the server takes over SIGTERM and SIGINT, either
/// ends the process with status 0.
void wait_for_database(const std::function<void()>& start);

}  // namespace match3::server
