#pragma once

// What each booster does.

#include "resolver.hpp"

namespace match3 {

/// Why the booster cannot be used, if it cannot.
[[nodiscard]] std::optional<Refusal> refuse(const Level& level, const Table& table, const Standing& standing,
                                            Boost boost);

/// Uses a booster that is not refused. `diff` may be null.
Cascade use(const Level& level, Table& table, Standing& standing, Boost boost, Diff* diff);

}  // namespace match3
