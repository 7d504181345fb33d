#pragma once

namespace match3::server {

/// All that match3-server does. Returns its exit status.
int run_program(int argc, const char* const* argv);

}  // namespace match3::server
