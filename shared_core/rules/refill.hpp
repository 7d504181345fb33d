#pragma once

#include "match3/rules/table.hpp"

namespace match3 {

/// A draw from the level's spawns. The board must hold no block that has been cleared.
[[nodiscard]] Cell draw_spawn(const Level& level, Table& table, int x);

/// The next piece to enter a column.
inline Cell next_piece(const Level& level, Table& table, int x) {
    const LevelSpec& spec = level.spec();
    if (!spec.refills.empty() && table.listed_used[x] < spec.refills[x].size()) {
        return spec.refills[x][table.listed_used[x]++];
    }
    if (!spec.spawns.empty()) return draw_spawn(level, table, x);
    return {level.plain(static_cast<Color>(1 + table.refills[x].below(table.seed, spec.colors)))};
}

}  // namespace match3
