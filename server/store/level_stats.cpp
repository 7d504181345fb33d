#include "server/store/level_stats.hpp"

namespace match3::server::level_stats {
namespace {

#define SELECT_LEVEL_STATS "SELECT level, version, level_hash, first_day, last_day, sums FROM level_stats "
#define LATEST_ON_LEVEL                                                    \
    "FROM counted_games WHERE counts = 1 AND level = $1 AND version = $2 " \
    "ORDER BY game DESC LIMIT $3"

Stored read_level_stats(const Row& row) {
    return {{row.text("level"), row.text("version")},
            row.as<Hash>("level_hash"),
            row.integer("first_day"),
            row.integer("last_day"),
            row.text("sums")};
}

}  // namespace

std::optional<Stored> find(Database& db, const LevelVersion& on) {
    return db.one(SELECT_LEVEL_STATS "WHERE level = $1 AND version = $2", {on.level, on.version}, read_level_stats);
}

std::string level_bytes(Database& db, const Hash& hash) {
    return db.bytes("SELECT bytes FROM levels WHERE hash = $1", {hash});
}

std::vector<std::string> latest_replays(Database& db, const LevelVersion& on, int count) {
    return db.all("SELECT bytes FROM replays WHERE game IN (SELECT game " LATEST_ON_LEVEL ") ORDER BY game DESC",
                  {on.level, on.version, count}, [](const Row& row) { return row.text("bytes"); });
}

}  // namespace match3::server::level_stats
