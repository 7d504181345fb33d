#pragma once

#include "match3/rules/table.hpp"

namespace match3 {

/// A draw from the level's spawns. The board must hold no block that has been cleared.
[[nodiscard]] Cell draw_spawn(const Level& level, Table& table, int x);

/// A draw from the level's colors.
inline const Level::Piece& draw_plain(const Level& level, Table& table, int x) {
    return level.plain_piece(static_cast<Color>(1 + table.refills[x].below(table.seed, level.spec().colors)));
}

/// The next piece to enter a column.
inline Cell next_piece(const Level& level, Table& table, int x) {
    const LevelSpec& spec = level.spec();
    if (!spec.refills.empty() && table.listed_used[x] < spec.refills[x].size()) {
        return spec.refills[x][table.listed_used[x]++];
    }
    if (!spec.spawns.empty()) return draw_spawn(level, table, x);
    return {draw_plain(level, table, x).block};
}

}  // namespace match3
