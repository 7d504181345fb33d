#include "refill.hpp"

namespace match3 {

std::optional<Cell> draw_spawn(const std::vector<Spawn>& spawns, Table& table, int lane) {
    // For each spawn, the weights up to and including its own.
    std::array<int, max_spawns> sums;
    int total = 0;
    for (std::size_t i = 0; i < spawns.size(); ++i) {
        const Spawn& spawn = spawns[i];
        if (spawn.most == 0 || table.board.with_block(spawn.piece.block).count() < static_cast<int>(spawn.most)) {
            total += static_cast<int>(spawn.weight);
        }
        sums[i] = total;
    }
    if (total == 0) return std::nullopt;
    Stream& stream = table.refills[lane];
    const int drawn = total <= 256 ? stream.below(table.seed, total) : stream.below_wide(table.seed, total);
    std::size_t place = 0;
    for (std::size_t i = 0; i + 1 < spawns.size(); ++i) place += std::size_t{sums[i] <= drawn};
    return spawns[place].piece;
}

}  // namespace match3
