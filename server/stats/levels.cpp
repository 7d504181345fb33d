#include "server/stats/levels.hpp"

#include "server/store/level_stats.hpp"

namespace match3::server::stats {

std::optional<CountedLevel> find_level(Database& db, const LevelVersion& on) {
    const auto stored = level_stats::find(db, on);
    if (!stored) return std::nullopt;
    const auto level = decode_level(level_stats::level_bytes(db, stored->hash));
    return CountedLevel{Sums::decode(stored->sums), level ? *level : nullptr};
}

std::vector<std::string> latest_replays(Database& db, const LevelVersion& on, int count) {
    return level_stats::latest_replays(db, on, count);
}

}  // namespace match3::server::stats
