#include "server/store/feed.hpp"

#include <algorithm>

namespace match3::server::feed {
namespace {

#define SELECT_EVENTS "SELECT position, kind, time_ms, game, value, player, studio_id FROM events "

std::pair<std::int64_t, Event> read_event(const Row& row) {
    return {row.integer("position"),
            {row.as<EventKind>("kind"), row.integer("time_ms"), row.integer("game"), row.integer("value"),
             row.maybe<PlayerId>("player"), row.text("studio_id")}};
}

struct Timeline {
    TimelineId id{};
    /// Its events are those after the one position, up to and including the other.
    std::int64_t after = 0;
    std::int64_t last = 0;
};

/// `timelines` are newest first.
Cursor cursor_at(const std::vector<Timeline>& timelines, std::int64_t position) {
    Cursor cursor;
    for (const Timeline& timeline : timelines) {
        const bool reached = position > timeline.after || &timeline == &timelines.back();
        if (reached && cursor.size() < max_timelines_in_cursor)
            cursor.push_back({timeline.id, std::min(position, timeline.last)});
    }
    return cursor;
}

Result<std::int64_t, CursorFault> position_of(const std::vector<Timeline>& timelines, const Cursor& cursor) {
    for (const FeedPlace& place : cursor) {
        const auto timeline = std::find_if(timelines.begin(), timelines.end(),
                                           [&](const Timeline& each) { return each.id == place.timeline; });
        if (timeline == timelines.end()) continue;
        // With no later timeline here, nothing would tell the reader that what it has read is undone.
        if (timeline == timelines.begin() && (place.position > timeline->last || &place != &cursor.front()))
            return CursorFault::ahead;
        return std::min(place.position, timeline->last);
    }
    return CursorFault::foreign;
}

}  // namespace

void add(Database& db, const Event& event) {
    // A counter in a row, and not a sequence, so that positions are in the order of commits and have no gaps.
    db.defer("UPDATE feed SET last = last + 1", {});
    db.defer(
        "INSERT INTO events (position, kind, time_ms, game, value, player, studio_id) "
        "VALUES ((SELECT last FROM feed), $1, $2, $3, $4, $5, $6)",
        {event.kind, event.utc_ms, or_null(event.game), event.value, event.player, or_null(event.studio_id)});
}

Result<FeedPage, CursorFault> read(Database& db, const Cursor& after, int count) {
    std::int64_t last = 0;
    std::int64_t deleted = 0;
    db.run("SELECT last, deleted FROM feed", {}, [&](const Row& row) {
        last = row.integer("last");
        deleted = row.integer("deleted");
    });
    std::vector<Timeline> timelines;
    db.run("SELECT id, after FROM eras ORDER BY number DESC", {}, [&](const Row& row) {
        timelines.push_back(
            {row.as<TimelineId>("id"), row.integer("after"), timelines.empty() ? last : timelines.back().after});
    });

    const auto start = after.empty() ? deleted : position_of(timelines, after);
    if (!start) return start.error();
    if (*start < deleted) return CursorFault::too_old;
    FeedPage page{.next = cursor_at(timelines, *start)};
    for (auto& [position, event] :
         db.all(SELECT_EVENTS "WHERE position > $1 ORDER BY position LIMIT $2", {*start, count}, read_event)) {
        page.next = cursor_at(timelines, position);
        page.events.emplace_back(std::move(event), page.next);
    }
    return page;
}

std::int64_t last_event_ms(Database& db) {
    return db.number("SELECT time_ms FROM events ORDER BY position DESC LIMIT 1");
}

bool has_timeline(Database& db) {
    return db.any("SELECT 1 FROM eras LIMIT 1");
}

void begin_timeline(Database& db, const TimelineId& id) {
    db.run("INSERT INTO eras (after, id) SELECT last, $1 FROM feed", {id});
}

std::vector<std::pair<std::int64_t, Event>> oldest(Database& db, std::int64_t before_ms, int count) {
    auto events = db.all(SELECT_EVENTS "ORDER BY position LIMIT $1", {count}, read_event);
    const auto is_recent = [before_ms](const auto& each) { return each.second.utc_ms >= before_ms; };
    events.erase(std::find_if(events.begin(), events.end(), is_recent), events.end());
    return events;
}

void delete_up_to(Database& db, std::int64_t position) {
    db.run("DELETE FROM events WHERE position <= $1", {position});
    db.defer("UPDATE feed SET deleted = $1 WHERE deleted < $1", {position});
}

int erase_studio_ids(Database& db, std::int64_t before_ms, int count) {
    return db.count_rows(
        "UPDATE events SET studio_id = NULL WHERE position IN "
        "(SELECT position FROM events WHERE studio_id IS NOT NULL AND time_ms < $1 LIMIT $2) RETURNING 1",
        {before_ms, count});
}

int delete_unplayed_games(Database& db, std::int64_t before_ms, int count) {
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
            all_old = all_old && row.integer("time_ms") < before_ms;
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
    }
    if (seen != 0) db.run("UPDATE swept SET position = $1", {last});
    return seen;
}

}  // namespace match3::server::feed
