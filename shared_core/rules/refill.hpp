#pragma once

#include <optional>

#include "match3/rules/table.hpp"

namespace match3 {

/// A draw from a lane's stream, unless no spawn is below its limit. The board must hold no block that has been cleared.
[[nodiscard]] std::optional<Cell> draw_spawn(const std::vector<Spawn>& spawns, Table& table, int lane);

/// A draw from the level's colors.
inline const Level::Piece& draw_plain(const Level& level, Table& table, int lane) {
    return level.plain_piece(static_cast<Color>(1 + table.refills[lane].below(table.seed, level.spec().colors)));
}

/// The next piece to enter a lane, at its start or at a spawner.
inline Cell next_piece(const Level& level, Table& table, int lane, const Spawner* spawner = nullptr) {
    const LevelSpec& spec = level.spec();
    if (!spec.refills.empty() && table.listed_used[lane] < spec.refills[lane].size()) {
        return spec.refills[lane][table.listed_used[lane]++];
    }
    if (spawner != nullptr && !spawner->spawns.empty()) {
        if (const auto piece = draw_spawn(spawner->spawns, table, lane)) return *piece;
    }
    if (!spec.spawns.empty()) {
        if (const auto piece = draw_spawn(spec.spawns, table, lane)) return *piece;
    }
    return {draw_plain(level, table, lane).block};
}

inline Cell next_piece(const Level& level, Table& table, const Chute& chute) {
    const std::vector<Spawner>& spawners = level.spec().terrain.spawners;
    return next_piece(level, table, chute.lane, chute.spawner >= 0 ? &spawners[chute.spawner] : nullptr);
}

}  // namespace match3
