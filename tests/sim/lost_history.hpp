#pragma once

#include "tests/sim/findings.hpp"

namespace match3::server {

/// The storms of `simulate`, in which the database also fails over twice: to a standby that has everything, or to one
/// that is behind. The nodes run on, or all restart, with their receipts or without.
void simulate_lost_history(std::uint64_t seed, Findings& findings);

}  // namespace match3::server
