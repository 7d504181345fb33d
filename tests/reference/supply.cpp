#include "tests/reference/supply.hpp"

#include "tests/reference/paths.hpp"

namespace match3::reference {

Supply::Supply(const LevelSpec& level, const Seed& seed, Seen& seen) : seen_(seen), still_listed_(level.refills) {
    for (int number = 0; number < lanes(level); ++number) refills_.emplace_back(seed, 0, number);
    still_listed_.resize(refills_.size());
}

Cell Supply::new_piece(const Field& field, int lane, const Spawner* spawner) {
    if (std::vector<Cell>& listed = still_listed_[lane]; !listed.empty()) {
        ++seen_[spawner != nullptr ? "listed piece enters at a spawner" : "listed piece enters"];
        const Cell piece = listed.front();
        listed.erase(listed.begin());
        return piece;
    }
    if (spawner != nullptr) {
        const auto own = draw(field, spawner->spawns, refills_[lane]);
        ++seen_[own ? "spawner's own piece" : spawner->spawns.empty() ? "plain spawner" : "spawner at its limits"];
        if (own) return *own;
    }
    if (const auto spawned = draw(field, field.level->spawns, refills_[lane])) return *spawned;
    return field.plain_piece(static_cast<Color>(1 + refills_[lane].below(field.level->colors)));
}

std::optional<Cell> Supply::draw(const Field& field, std::vector<Spawn> spawns, Draws& draws) {
    const auto is_at_its_limit = [&](const Spawn& spawn) {
        const auto is_one = [&](Position at) { return field.grid[at].block == spawn.piece.block; };
        return spawn.most > 0 && field.where(is_one).size() >= spawn.most;
    };
    if (std::erase_if(spawns, is_at_its_limit) > 0) ++seen_["spawn at its limit"];
    if (spawns.empty()) return std::nullopt;
    std::uint32_t sum = 0;
    for (const Spawn& spawn : spawns) sum += spawn.weight;
    ++seen_[sum > 256 ? "spawn from two bytes" : "spawn from one byte"];
    const auto drawn = static_cast<std::uint32_t>(draws.below(static_cast<int>(sum)));
    std::size_t place = 0;
    for (sum = spawns[0].weight; sum <= drawn;) sum += spawns[++place].weight;
    return spawns[place].piece;
}

}  // namespace match3::reference
