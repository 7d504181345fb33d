#pragma once

#include "tests/sim/findings.hpp"

namespace match3::server {

/// Players who win, lose, shop and buy help through crashes and broken links, while a backend grants and refunds, and
/// staff void. In the end each wallet must hold exactly what the answers and the replays add up to. Every third seed
/// has a cluster of three nodes.
void simulate_wallets(std::uint64_t seed, Findings& findings);

}  // namespace match3::server
