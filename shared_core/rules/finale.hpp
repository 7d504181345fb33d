#pragma once

#include "resolver.hpp"

namespace match3 {

/// Turns pieces into specials for the moves left, and fires every special. The board must hold no match. Of the result,
/// only the points and `settled` count. `diff` may be null.
[[nodiscard]] Cascade run_finale(const Level& level, Table& table, std::uint32_t moves_left, Diff* diff);

}  // namespace match3
