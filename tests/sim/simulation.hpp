#pragma once

#include "tests/sim/findings.hpp"

namespace match3::server {

/// A few players' games through some minutes of trouble, on the real node, routes, store and client library. Odd seeds
/// have the modes with one seat and a backend, and even ones races and duels. Every third has a cluster of three nodes.
void simulate(std::uint64_t seed, Findings& findings);

}  // namespace match3::server
