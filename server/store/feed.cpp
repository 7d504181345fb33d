#include "server/store/feed.hpp"

#include <algorithm>

#include "server/store/notices.hpp"
#include "server/store/timelines.hpp"

namespace match3::server::feed {
namespace {

#define SELECT_EVENTS "SELECT position, kind, time_ms, game, value, player, studio_id FROM events "

std::pair<std::int64_t, Event> read_event(const Row& row) {
    return {row.integer("position"),
            {row.as<EventKind>("kind"), row.integer("time_ms"), row.integer("game"), row.integer("value"),
             row.maybe<PlayerId>("player"), row.text("studio_id")}};
}

void insert(Database& db, const char* sql, const Event& event) {
    db.defer(sql, {event.kind, event.utc_ms, or_null(event.game), event.value, event.player, or_null(event.studio_id)});
}

}  // namespace

void add(Database& db, const Event& event) {
    if (!db.has_other_writers()) return add_ahead_of_waiting(db, event);
    insert(db,
           "INSERT INTO waiting_events (kind, time_ms, game, value, player, studio_id) VALUES ($1, $2, $3, $4, $5, $6)",
           event);
}

void add_placed(Database& db, const Event& event) {
    if (db.has_other_writers()) place_waiting(db);
    add_ahead_of_waiting(db, event);
}

void add_ahead_of_waiting(Database& db, const Event& event) {
    // A counter in a row, and not a sequence, so that positions are in the order of commits and have no gaps.
    db.defer("UPDATE feed SET last = last + 1", {});
    insert(db,
           "INSERT INTO events (position, kind, time_ms, game, value, player, studio_id) "
           "VALUES ((SELECT last FROM feed), $1, $2, $3, $4, $5, $6)",
           event);
}

bool has_waiting(Database& db) {
    return db.number("SELECT max(number) FROM waiting_events") != 0;
}

void place_waiting(Database& db) {
    // This is the lock. Each statement after it sees what the last holder did.
    db.defer("UPDATE feed SET batches = batches + 1", {});
    // More may be committed between any two of these statements, and is left for the next time.
    db.defer("UPDATE waiting_events SET taken = 1 WHERE number > 0", {});
    db.defer(
        "INSERT INTO events (position, kind, time_ms, game, value, player, studio_id) "
        "SELECT (SELECT last FROM feed) + row_number() OVER (ORDER BY number), kind, time_ms, game, value, player, "
        "studio_id FROM waiting_events WHERE number > 0 AND taken = 1",
        {});
    db.defer("DELETE FROM waiting_events WHERE number > 0 AND taken = 1", {});
    db.defer("UPDATE feed SET last = coalesce((SELECT max(position) FROM events WHERE position > feed.last), last)",
             {});
    notices::close_batch(db);
}

Result<std::int64_t, CursorFault> start_of(Database& db, const Cursor& after) {
    const std::int64_t deleted = db.number("SELECT deleted FROM feed");
    const auto start = after.places.empty() ? deleted : timelines::position_of(db, after);
    if (!start) return start.error();
    if (*start < deleted) return CursorFault::too_old;
    return *start;
}

Result<FeedPage, CursorFault> read(Database& db, const Cursor& after, int count) {
    const auto start = start_of(db, after);
    if (!start) return start.error();
    return read_after(db, *start, count);
}

FeedPage read_after(Database& db, std::int64_t start, int count) {
    auto events = db.all(SELECT_EVENTS "WHERE position > $1 ORDER BY position LIMIT $2", {start, count}, read_event);
    std::vector<std::int64_t> positions{start};
    for (const auto& [position, event] : events) positions.push_back(position);
    std::vector<Cursor> cursors = timelines::cursors_at(db, positions);
    FeedPage page{.next = cursors.back()};
    for (std::size_t i = 0; i < events.size(); ++i) {
        page.events.emplace_back(std::move(events[i].second), std::move(cursors[i + 1]));
    }
    return page;
}

std::int64_t last_event_ms(Database& db) {
    return std::max(db.number("SELECT time_ms FROM events ORDER BY position DESC LIMIT 1"),
                    db.number("SELECT time_ms FROM waiting_events ORDER BY number DESC LIMIT 1"));
}

std::vector<std::pair<std::int64_t, Event>> oldest(Database& db, std::int64_t before_ms, std::int64_t up_to,
                                                   int count) {
    auto events = db.all(SELECT_EVENTS "WHERE position <= $2 ORDER BY position LIMIT $1", {count, up_to}, read_event);
    const auto is_recent = [before_ms](const auto& each) { return each.second.utc_ms >= before_ms; };
    events.erase(std::find_if(events.begin(), events.end(), is_recent), events.end());
    return events;
}

void delete_up_to(Database& db, std::int64_t position) {
    db.run("DELETE FROM events WHERE position <= $1", {position});
    db.defer("UPDATE feed SET deleted = $1 WHERE deleted < $1", {position});
}

int erase_studio_ids(Database& db, std::int64_t before_ms, std::int64_t up_to, int count) {
    return db.count_rows(
        "UPDATE events SET studio_id = NULL WHERE position IN "
        "(SELECT position FROM events WHERE studio_id IS NOT NULL AND time_ms < $1 AND position <= $3 LIMIT $2) "
        "RETURNING 1",
        {before_ms, count, up_to});
}

int delete_unplayed_games(Database& db, std::int64_t before_ms, std::int64_t up_to, int count) {
    std::vector<std::pair<std::int64_t, GameNumber>> unplayed;
    std::int64_t last = 0;
    int seen = 0;
    bool all_old = true;
    db.run(
        "SELECT e.position, e.time_ms, (SELECT g.number FROM games g WHERE g.number = e.game AND e.kind IN ($2, $3) "
        "AND g.order_key IS NULL AND g.fault IS NULL AND (g.end_reason IS NOT NULL OR g.void_reason = $4) "
        "AND NOT EXISTS (SELECT 1 FROM actions a WHERE a.subject = g.id) "
        "AND NOT EXISTS (SELECT 1 FROM seats s WHERE s.game = g.number AND s.player <> $5 "
        "AND (s.moves > 0 OR s.score > 0 OR s.leaderboards IS NOT NULL OR s.rating_change IS NOT NULL))) AS unplayed "
        "FROM events e WHERE e.position > (SELECT position FROM swept) ORDER BY e.position LIMIT $1",
        {count, EventKind::game_finished, EventKind::game_voided, VoidReason::never_started, bot_id},
        [&](const Row& row) {
            all_old = all_old && row.integer("time_ms") < before_ms && row.integer("position") <= up_to;
            if (!all_old) return;
            last = row.integer("position");
            ++seen;
            if (!row.is_null("unplayed")) unplayed.emplace_back(last, row.integer("unplayed"));
        });
    for (const auto& [position, game] : unplayed) {
        // Staff may have acted on it since, through another node.
        db.run("DELETE FROM games WHERE number = $1 AND last_event = 0", {game});
        db.run("DELETE FROM events WHERE position = $1 AND NOT EXISTS (SELECT 1 FROM games WHERE number = $2)",
               {position, game});
        static_assert(static_cast<int>(EventKind::game_started) == 70, "the index needs it written out");
        db.run(
            "DELETE FROM events WHERE game = $1 AND kind = 70 AND NOT EXISTS (SELECT 1 FROM games WHERE number = $1)",
            {game});
    }
    if (seen != 0) db.run("UPDATE swept SET position = $1", {last});
    return seen;
}

}  // namespace match3::server::feed
