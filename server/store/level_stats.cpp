#include "server/store/level_stats.hpp"

#include "server/store/counted.hpp"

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

std::vector<Stored> of_level(Database& db, std::string_view level) {
    return db.all(SELECT_LEVEL_STATS "WHERE level = $1 ORDER BY first_day, last_day, version", {level},
                  read_level_stats);
}

std::vector<std::string> levels(Database& db) {
    return db.all("SELECT level FROM level_stats WHERE version = '' ORDER BY level", {},
                  [](const Row& row) { return row.text("level"); });
}

void put(Database& db, const Stored& stored) {
    db.run(
        "INSERT INTO level_stats (level, version, level_hash, first_day, last_day, sums) VALUES ($1, $2, $3, $4, $5, "
        "$6) "
        "ON CONFLICT (level, version) DO UPDATE SET first_day = $4, last_day = $5, sums = $6",
        {stored.on.level, stored.on.version, stored.hash, stored.first_day, stored.last_day, Blob{stored.sums}});
}

std::string level_bytes(Database& db, const Hash& hash) {
    return db.bytes("SELECT bytes FROM levels WHERE hash = $1", {hash});
}

std::vector<std::string> latest_replays(Database& db, const LevelVersion& on, int count) {
    return db.all("SELECT bytes FROM replays WHERE game IN (SELECT game " LATEST_ON_LEVEL ") ORDER BY game DESC",
                  {on.level, on.version, count}, [](const Row& row) { return row.text("bytes"); });
}

std::vector<std::pair<GameId, CountedGame>> latest_games(Database& db, const LevelVersion& on, int count) {
    return db.all("SELECT g.id, c.* FROM (SELECT * " LATEST_ON_LEVEL
                  ") AS c JOIN games g ON g.number = c.game ORDER BY c.game DESC",
                  {on.level, on.version, count},
                  [](const Row& row) { return std::pair(row.as<GameId>("id"), counted::read_counted_game(row)); });
}

void add_stops(Database& db, DayNumber day, const LevelVersion& on, std::int64_t players) {
    db.run(
        "INSERT INTO level_stops (day, level, version, players) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT (day, level, version) DO UPDATE SET players = level_stops.players + $4",
        {day, on.level, on.version, players});
    if (players < 0) {
        db.run("DELETE FROM level_stops WHERE day = $1 AND level = $2 AND version = $3 AND players = 0",
               {day, on.level, on.version});
    }
}

std::map<LevelVersion, std::int64_t> stops_since(Database& db, DayNumber day) {
    std::map<LevelVersion, std::int64_t> stops;
    db.run("SELECT level, version, players FROM level_stops WHERE day >= $1", {day}, [&](const Row& row) {
        stops[{row.text("level"), row.text("version")}] += row.integer("players");
    });
    return stops;
}

void add_daily(Database& db, const DailyKey& key, std::int64_t amount) {
    db.run(
        "INSERT INTO daily_stats (day, figure, item, total) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT (day, figure, item) DO UPDATE SET total = daily_stats.total + $4",
        {key.day, key.figure, key.item, amount});
}

std::map<DailyKey, std::int64_t> daily(Database& db, DayNumber first, DayNumber last) {
    std::map<DailyKey, std::int64_t> totals;
    db.run("SELECT day, figure, item, total FROM daily_stats WHERE day BETWEEN $1 AND $2 AND total <> 0", {first, last},
           [&](const Row& row) {
               totals[{row.integer("day"), row.as<DailyFigure>("figure"), row.text("item")}] = row.integer("total");
           });
    return totals;
}

}  // namespace match3::server::level_stats
