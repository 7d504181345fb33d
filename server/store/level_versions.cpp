#include "server/store/level_versions.hpp"

#include "server/domain/leaderboard.hpp"

namespace match3::server::level_versions {

std::string of(Database& db, std::string_view board_id) {
    return db.bytes("SELECT version FROM leaderboards WHERE id = $1", {board_id});
}

void offer(Database& db, std::string_view board_id, std::string_view version) {
    db.run("INSERT INTO leaderboards (id, tally, version) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
           {board_id, Tally::best_score, version});
    db.run("UPDATE leaderboards SET version = $2 WHERE id = $1 AND version IS NULL", {board_id, version});
}

std::vector<Unversioned> unversioned(Database& db) {
    // The index has the best entries at hand, where finding the latest of all would read every one.
    return db.all(
        "SELECT b.id, (SELECT l.bytes FROM games g JOIN levels l ON l.hash = g.level_hash WHERE g.id = ("
        "SELECT game FROM (SELECT game, earliness FROM entries WHERE board = b.number AND listed = 1 "
        "ORDER BY score DESC, earliness DESC LIMIT 100) AS best ORDER BY earliness LIMIT 1)) AS bytes "
        "FROM leaderboards b WHERE substr(b.id, 1, 6) = 'level.' AND b.version IS NULL",
        {}, [](const Row& row) {
            return Unversioned{row.text("id"), row.text("bytes")};
        });
}

}  // namespace match3::server::level_versions
