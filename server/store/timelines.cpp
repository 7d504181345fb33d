#include "server/store/timelines.hpp"

#include <algorithm>

#include "server/store/openings.hpp"

namespace match3::server::timelines {
namespace {

#define SELECT_SPANS "SELECT start, id, last_game FROM spans WHERE "

struct Timeline {
    TimelineId id{};
    /// Its events are those after the one position, up to and including the other.
    std::int64_t after = 0;
    std::int64_t last = 0;
    bool noticed = false;
};

/// Newest first.
std::vector<Timeline> read_all(Database& db) {
    std::vector<Timeline> all;
    db.run("SELECT e.id, e.after, e.noticed, f.last FROM eras e, feed f ORDER BY e.number DESC", {},
           [&](const Row& row) {
               all.push_back({row.as<TimelineId>("id"), row.integer("after"),
                              all.empty() ? row.integer("last") : all.back().after, row.flag("noticed")});
           });
    return all;
}

auto find(const std::vector<Timeline>& all, const TimelineId& id) {
    return std::find_if(all.begin(), all.end(), [&](const Timeline& each) { return each.id == id; });
}

struct StoredSpan {
    Span span;
    GameNumber last_game = 0;
};

StoredSpan read_span(const Row& row) {
    return {{row.integer("start"), row.integer("id")}, row.integer("last_game")};
}

/// Where a cursor's history and this one part, which is at the cursor itself if they are the same.
struct Parting {
    std::int64_t position = 0;
    /// They share one of the cursor's spans. Otherwise the position is a guess from when the spans began.
    bool exact = false;
    /// This history stopped there while the other went on. Otherwise both went on, as a copy does beside its original.
    bool went_back = false;
    /// This history's first span from there on.
    std::optional<StoredSpan> next;
};

Parting parting_of(Database& db, const Cursor& cursor, std::int64_t last) {
    const auto end_before = [last](const std::optional<StoredSpan>& next) {
        return next ? next->span.start - 1 : last;
    };
    const auto began_later = [&](const std::optional<StoredSpan>& next) {
        return next && began_ms(next->span.id) >= began_ms(cursor.spans.front().id);
    };
    std::int64_t reach = cursor.places.front().position;
    for (const Span& span : cursor.spans) {
        const auto found = db.all(SELECT_SPANS "start >= $1 ORDER BY start LIMIT 2", {span.start}, read_span);
        if (!found.empty() && found.front().span == span) {
            const auto next = found.size() > 1 ? std::optional(found.back()) : std::nullopt;
            const std::int64_t end = end_before(next);
            return {std::min(reach, end), true, reach > end || (reach == end && began_later(next)), next};
        }
        reach = span.start - 1;
    }
    const auto next = db.one(SELECT_SPANS "id > $1 ORDER BY start LIMIT 1", {cursor.spans.back().id}, read_span);
    return {end_before(next), false, began_later(next), next};
}

/// Whether a release that knows no spans can have given out a cursor for this position.
bool may_lack_spans(Database& db, std::int64_t position, bool loss_followed) {
    if (!db.any("SELECT 1 FROM spans WHERE start > 0 AND start <= $1 LIMIT 1", {position})) return true;
    return !loss_followed && (db.has_other_writers() || openings::some_are_missing(db));
}

}  // namespace

std::vector<TimelineId> latest(Database& db) {
    return db.all("SELECT id FROM eras ORDER BY number DESC LIMIT $1", {max_timelines_in_cursor},
                  [](const Row& row) { return row.as<TimelineId>("id"); });
}

bool is_present(Database& db, const std::vector<TimelineId>& known) {
    const std::vector<Timeline> all = read_all(db);
    for (const TimelineId& id : known) {
        if (const auto timeline = find(all, id); timeline != all.end()) return timeline == all.begin();
    }
    return false;
}

void begin(Database& db, const TimelineId& id, bool noticed) {
    db.defer("INSERT INTO eras (after, id, noticed) SELECT last, $1, $2 FROM feed /*lock FOR UPDATE*/", {id, noticed});
}

void begin_span(Database& db, SpanId id) {
    // It takes the place of one that has no events, which no cursor can name.
    db.defer(
        "INSERT INTO spans (start, id, last_game) VALUES ((SELECT last + 1 FROM feed /*lock FOR UPDATE*/), $1, "
        "(SELECT coalesce(max(number), 0) FROM games)) "
        "ON CONFLICT (start) DO UPDATE SET id = excluded.id, last_game = excluded.last_game",
        {id});
}

Result<std::int64_t, CursorFault> position_of(Database& db, const Cursor& cursor) {
    const std::vector<Timeline> all = read_all(db);
    const auto place = std::find_if(cursor.places.begin(), cursor.places.end(),
                                    [&](const FeedPlace& each) { return find(all, each.timeline) != all.end(); });
    if (place == cursor.places.end()) return CursorFault::foreign;
    const auto timeline = find(all, place->timeline);
    const bool present = timeline == all.begin();
    const bool loss_followed = !present && std::prev(timeline)->noticed;
    const std::int64_t by_timeline = std::min(place->position, timeline->last);
    // With no later timeline here, nothing would tell the reader that what it has read is undone.
    const bool untold = present && (place->position > timeline->last || place != cursor.places.begin());
    if (cursor.spans.empty()) {
        if (untold || !may_lack_spans(db, by_timeline, loss_followed)) return CursorFault::lost;
        return by_timeline;
    }

    const Parting parting = parting_of(db, cursor, all.front().last);
    if (!present) {
        if (parting.exact) return std::min(parting.position, by_timeline);
        if (loss_followed || by_timeline > parting.position) return CursorFault::lost;
        return by_timeline;
    }
    if (!untold && parting.exact && parting.position == by_timeline) return by_timeline;
    return parting.went_back ? CursorFault::proves_loss : CursorFault::foreign;
}

std::optional<Loss> loss_shown_by(Database& db, const Cursor& cursor, std::int64_t utc_ms) {
    if (const auto position = position_of(db, cursor); position || position.error() != CursorFault::proves_loss) {
        return std::nullopt;
    }
    const Parting parting = parting_of(db, cursor, db.number("SELECT last FROM feed"));
    Loss loss{.from_ms = db.number("SELECT time_ms FROM events WHERE position <= $1 ORDER BY position DESC LIMIT 1",
                                   {parting.position}),
              .until_ms = utc_ms,
              .noticed = true};
    if (parting.next) loss.until_ms = std::min(began_ms(parting.next->span.id), utc_ms);
    if (parting.next && parting.exact) loss.last_game = parting.next->last_game;
    return loss;
}

std::vector<Cursor> cursors_at(Database& db, const std::vector<std::int64_t>& positions) {
    const std::vector<Timeline> all = read_all(db);
    const auto spans = db.all(SELECT_SPANS
                              "start <= $2 AND start >= (SELECT min(start) FROM "
                              "(SELECT start FROM spans WHERE start <= $1 ORDER BY start DESC LIMIT $3) AS latest) "
                              "ORDER BY start DESC",
                              {positions.front(), positions.back(), max_spans_in_cursor}, read_span);
    std::vector<Cursor> cursors;
    for (const std::int64_t position : positions) {
        Cursor& cursor = cursors.emplace_back();
        for (const Timeline& timeline : all) {
            const bool reached = position > timeline.after || &timeline == &all.back();
            if (reached && cursor.places.size() < max_timelines_in_cursor)
                cursor.places.push_back({timeline.id, std::min(position, timeline.last)});
        }
        for (const StoredSpan& each : spans) {
            if (each.span.start <= position && cursor.spans.size() < max_spans_in_cursor)
                cursor.spans.push_back(each.span);
        }
    }
    return cursors;
}

}  // namespace match3::server::timelines
