#include "server/storage/retention.hpp"

namespace match3::server {

int delete_unplayed_games(Store& store, std::int64_t before_ms, int count) {
    Database& database = store.database();
    std::vector<std::pair<std::int64_t, GameNumber>> unplayed;
    std::int64_t last = 0;
    int seen = 0;
    bool all_old = true;
    database.run(
        "SELECT e.position, e.time_ms, (SELECT g.number FROM games g WHERE g.number = e.game AND e.kind IN ($2, $3) "
        "AND g.order_key IS NULL AND g.fault IS NULL AND (g.end_reason IS NOT NULL OR g.void_reason = $4) "
        "AND NOT EXISTS (SELECT 1 FROM actions a WHERE a.subject = g.id) "
        "AND NOT EXISTS (SELECT 1 FROM seats s WHERE s.game = g.number AND s.player <> $5 "
        "AND (s.moves > 0 OR s.score > 0 OR s.leaderboards IS NOT NULL OR s.rating_change IS NOT NULL))) "
        "FROM events e WHERE e.position > (SELECT position FROM swept) ORDER BY e.position LIMIT $1",
        {count, static_cast<std::int64_t>(EventKind::game_finished), static_cast<std::int64_t>(EventKind::game_voided),
         static_cast<std::int64_t>(VoidReason::never_started), blob(bot_id)},
        [&](const Row& row) {
            all_old = all_old && row.integer(1) < before_ms;
            if (!all_old) return;
            last = row.integer(0);
            ++seen;
            if (!row.is_null(2)) unplayed.emplace_back(last, row.integer(2));
        });
    for (const auto& [position, game] : unplayed) {
        // Staff may have acted on it since, through another node.
        database.run("DELETE FROM games WHERE number = $1 AND last_event = 0", {game});
        database.run("DELETE FROM events WHERE position = $1 AND NOT EXISTS (SELECT 1 FROM games WHERE number = $2)",
                     {position, game});
    }
    if (seen != 0) database.run("UPDATE swept SET position = $1", {last});
    return seen;
}

int erase_studio_ids(Store& store, std::int64_t before_ms, int count) {
    int erased = 0;
    store.database().run(
        "UPDATE events SET studio_id = NULL WHERE position IN "
        "(SELECT position FROM events WHERE studio_id IS NOT NULL AND time_ms < $1 LIMIT $2) RETURNING 1",
        {before_ms, count}, [&](const Row&) { ++erased; });
    return erased;
}

}  // namespace match3::server
