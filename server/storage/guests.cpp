#include "server/storage/guests.hpp"

namespace match3::server {
namespace {

constexpr std::uint32_t min_moves_of_real_game = 5;

bool is_played_out(EndReason reason) {
    using enum EndReason;
    return reason != resigned && reason != abandoned && reason != missed_turns && reason != draw_agreed;
}

}  // namespace

void Guests::count_game(const PlayerId& guest, EndReason reason, const SeatResult& result) {
    if (is_played_out(reason) && result.moves >= min_moves_of_real_game) shorten_trial(guest, 1);
}

void Guests::vouch_for(const PlayerId& player) {
    database_.run("UPDATE players SET unused_since_ms = NULL WHERE id = $1 AND unused_since_ms IS NOT NULL",
                  {blob(player)});
    shorten_trial(player, INT32_MAX);
}

void Guests::shorten_trial(const PlayerId& guest, std::int64_t games) {
    bool now_listed = false;
    database_.run(
        "UPDATE players SET trial_games = CASE WHEN trial_games > $2 THEN trial_games - $2 ELSE 0 END, "
        "hidden = CASE WHEN trial_games > $2 THEN hidden ELSE hidden % 2 END "
        "WHERE id = $1 AND trial_games > 0 RETURNING trial_games + hidden + banned",
        {blob(guest), games}, [&](const Row& row) { now_listed = row.integer(0) == 0; });
    if (now_listed) store_.set_listed(guest, true);
}

void Guests::note_visit(const PlayerId& player, std::int64_t utc_ms) {
    // To the hour, so that reconnecting writes nothing.
    constexpr std::int64_t precision_ms = 3'600'000;
    database_.run("UPDATE players SET unused_since_ms = $2 WHERE id = $1 AND unused_since_ms < $3",
                  {blob(player), utc_ms, utc_ms - precision_ms});
}

int Guests::delete_unused(std::int64_t before_ms, int count, std::int64_t utc_ms) {
    std::vector<PlayerId> due;
    database_.run(
        "SELECT id FROM players WHERE unused_since_ms < $1 ORDER BY unused_since_ms LIMIT $2 "
        "/*lock FOR UPDATE SKIP LOCKED*/",
        {before_ms, count}, [&](const Row& row) { due.push_back(column_as<PlayerId>(row, 0)); });
    for (const PlayerId& guest : due) {
        const Blob id = blob(guest);
        bool kept_for_good = false;
        bool has_games = false;
        database_.run(
            "SELECT name IS NOT NULL OR EXISTS (SELECT 1 FROM progress WHERE player = $1) "
            "OR EXISTS (SELECT 1 FROM entries WHERE player = $1) OR EXISTS (SELECT 1 FROM ratings WHERE player = $1) "
            "OR EXISTS (SELECT 1 FROM past_results WHERE player = $1) "
            "OR EXISTS (SELECT 1 FROM suspects WHERE player = $1) OR EXISTS (SELECT 1 FROM actions WHERE subject = "
            "$1), "
            "EXISTS (SELECT 1 FROM seats WHERE player = $1) FROM players WHERE id = $1",
            {id}, [&](const Row& row) {
                kept_for_good = row.integer(0) != 0;
                has_games = row.integer(1) != 0;
            });
        if (kept_for_good || has_games) {
            // Retention may yet take the games.
            database_.run("UPDATE players SET unused_since_ms = $2 WHERE id = $1",
                          {id, or_null(kept_for_good ? 0 : utc_ms)});
            continue;
        }
        store_.revoke_access(guest);
        database_.run("DELETE FROM moved_tokens WHERE player = $1", {id});
        database_.run("DELETE FROM daily_tries WHERE player = $1", {id});
        database_.run("DELETE FROM no_shows WHERE player = $1", {id});
        database_.run("DELETE FROM players WHERE id = $1", {id});
    }
    return static_cast<int>(due.size());
}

}  // namespace match3::server
