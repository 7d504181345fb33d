#pragma once

// The last step of a wave.

#include "tests/reference/paths.hpp"
#include "tests/reference/supply.hpp"

namespace match3::reference {

/// In rules version 1.
void fall_in_columns(Field& field, Supply& supply, Seen& seen);

void fall_along_chutes(Field& field, const std::vector<PlainChute>& chutes, Supply& supply, Seen& seen);

}  // namespace match3::reference
