#pragma once

#include "tests/sim/findings.hpp"

namespace match3::server {

/// Players compete in short tournaments, leagues and seasons through a storm, while staff void games, decide about
/// prizes and cancel competitions, and detection lags behind.
void simulate_competitions(std::uint64_t seed, Findings& findings);

}  // namespace match3::server
