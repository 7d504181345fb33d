#include <set>

#include "server/storage/store.hpp"

namespace match3::server {

void Store::prepare(const EraId& fresh, std::int64_t utc_ms) {
    migrate();
    bool has_era = false;
    database_.run("SELECT 1 FROM eras LIMIT 1", {}, [&](const Row&) { has_era = true; });
    if (!has_era) begin_era(fresh);

    std::optional<std::int64_t> taken_ms;
    database_.run("DELETE FROM backup RETURNING taken_ms", {}, [&](const Row& row) { taken_ms = row.integer(0); });
    if (!taken_ms) return;
    begin_era(fresh);
    add_event({.kind = EventKind::restored, .utc_ms = utc_ms, .value = *taken_ms});
    database_.script("DELETE FROM log; DELETE FROM epochs; DELETE FROM notices");
    std::vector<GameNumber> unfinished;
    database_.run("SELECT number FROM games WHERE ended_ms IS NULL ORDER BY number", {},
                  [&](const Row& row) { unfinished.push_back(row.integer(0)); });
    for (const GameNumber game : unfinished) make_void(game, VoidReason::restored, utc_ms);
}

void Store::mark_as_backup(std::int64_t taken_ms) {
    database_.run("INSERT INTO backup (taken_ms) VALUES ($1)", {taken_ms});
}

int Store::delete_history(std::int64_t before_ms, int count) {
    std::set<GameNumber> games;
    std::int64_t last = 0;
    int deleted = 0;
    bool all_old = true;
    // A game goes with its last event, so the feed never names one that has gone.
    database_.run(
        "SELECT position, kind, time_ms, game FROM events ORDER BY position LIMIT $1", {count}, [&](const Row& row) {
            all_old = all_old && row.integer(2) < before_ms;
            if (!all_old) return;
            const auto kind = static_cast<EventKind>(row.integer(1));
            if (kind == EventKind::game_finished || kind == EventKind::game_voided || kind == EventKind::staff_action) {
                games.insert(row.integer(3));
            }
            last = row.integer(0);
            ++deleted;
        });
    if (deleted == 0) return 0;
    database_.run("DELETE FROM events WHERE position <= $1", {last});
    database_.defer("UPDATE feed SET deleted = $1 WHERE deleted < $1", {last});
    for (const GameNumber number : games) {
        bool goes = false;
        database_.run("SELECT 1 FROM games WHERE number = $1 AND held = 0 AND last_event <= $2 /*lock FOR UPDATE*/",
                      {number, last}, [&](const Row&) { goes = true; });
        if (!goes) continue;
        lock_players(number);
        if (const auto game = find_game(number)) keep_past_results(*game);
        database_.run("DELETE FROM games WHERE number = $1", {number});
    }
    return deleted;
}

int Store::delete_expired_tokens(std::int64_t utc_ms, int count) {
    int deleted = 0;
    database_.run(
        "DELETE FROM tokens WHERE hash IN (SELECT hash FROM tokens WHERE expires_ms <= $1 LIMIT $2) RETURNING 1",
        {utc_ms, count}, [&](const Row&) { ++deleted; });
    return deleted;
}

int Store::void_unrepaired(std::int64_t before_ms, int count, std::int64_t utc_ms) {
    std::vector<GameNumber> games;
    database_.run(
        "SELECT number FROM games WHERE fault IS NOT NULL AND ended_ms IS NULL AND touched_ms < $1 LIMIT $2 "
        "/*lock FOR NO KEY UPDATE SKIP LOCKED*/",
        {before_ms, count}, [&](const Row& row) { games.push_back(row.integer(0)); });
    for (const GameNumber game : games) make_void(game, VoidReason::damaged, utc_ms);
    return static_cast<int>(games.size());
}

std::int64_t Store::count_set_aside() {
    std::int64_t count = 0;
    database_.run("SELECT count(*) FROM games WHERE fault IS NOT NULL AND ended_ms IS NULL", {},
                  [&](const Row& row) { count = row.integer(0); });
    return count;
}

}  // namespace match3::server
