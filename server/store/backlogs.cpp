#include "server/store/backlogs.hpp"

namespace match3::server::backlogs {

std::optional<Backlog> find(Database& db, const PlayerId& player) {
    return db.one("SELECT relist_after, retally_after FROM backlogs WHERE player = $1", {player}, [](const Row& row) {
        return Backlog{row.maybe<std::int64_t>("relist_after"), row.maybe<GameNumber>("retally_after")};
    });
}

std::optional<PlayerId> first(Database& db) {
    return db.one("SELECT player FROM backlogs ORDER BY player LIMIT 1", {},
                  [](const Row& row) { return row.as<PlayerId>("player"); });
}

std::vector<PlayerId> concerning(Database& db, const Bytes<16>& subject) {
    return db.ids(
        "SELECT player AS id FROM backlogs WHERE player = $1 UNION ALL SELECT b.player FROM games g "
        "JOIN seats s ON s.game = g.number JOIN backlogs b ON b.player = s.player WHERE g.id = $1",
        {subject});
}

void add(Database& db, const PlayerId& player, const Backlog& work) {
    db.run(
        "INSERT INTO backlogs (player, relist_after, retally_after) VALUES ($1, $2, $3) ON CONFLICT (player) DO UPDATE "
        "SET relist_after = coalesce(excluded.relist_after, backlogs.relist_after), "
        "retally_after = coalesce(excluded.retally_after, backlogs.retally_after)",
        {player, work.relist_after, work.retally_after});
}

void remove(Database& db, const PlayerId& player) {
    db.run("DELETE FROM backlogs WHERE player = $1", {player});
}

void note_result(Database& db, const PlayerId& player, GameNumber game) {
    db.run("UPDATE backlogs SET retally_after = 0 WHERE player = $1 AND retally_after >= $2", {player, game});
}

void note_deletion(Database& db, const PlayerId& player, GameNumber game) {
    db.run("UPDATE backlogs SET retally_after = 0 WHERE player = $1 AND retally_after < $2", {player, game});
}

}  // namespace match3::server::backlogs
