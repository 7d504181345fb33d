#include <algorithm>

#include "server/storage/store.hpp"

namespace match3::server {
namespace {

struct Era {
    EraId id{};
    /// Its events are those after the one position, up to and including the other.
    std::int64_t after = 0;
    std::int64_t last = 0;
};

/// `eras` are newest first.
Cursor cursor_at(const std::vector<Era>& eras, std::int64_t position) {
    Cursor cursor;
    for (const Era& era : eras) {
        const bool reached = position > era.after || &era == &eras.back();
        if (reached && cursor.size() < max_eras_in_cursor) cursor.push_back({era.id, std::min(position, era.last)});
    }
    return cursor;
}

Result<std::int64_t, CursorFault> position_of(const std::vector<Era>& eras, const Cursor& cursor) {
    for (const FeedPlace& place : cursor) {
        const auto era = std::find_if(eras.begin(), eras.end(), [&](const Era& each) { return each.id == place.era; });
        if (era == eras.end()) continue;
        // With no later era here, nothing would tell the reader that what it has read is undone.
        if (era == eras.begin() && (place.position > era->last || &place != &cursor.front())) return CursorFault::ahead;
        return std::min(place.position, era->last);
    }
    return CursorFault::foreign;
}

}  // namespace

void Store::begin_era(const EraId& id) {
    database_.run("INSERT INTO eras (after, id) SELECT last, $1 FROM feed", {blob(id)});
}

std::int64_t Store::last_event_ms() {
    std::int64_t time_ms = 0;
    database_.run("SELECT time_ms FROM events ORDER BY position DESC LIMIT 1", {},
                  [&](const Row& row) { time_ms = row.integer(0); });
    return time_ms;
}

void Store::add_event(const Event& event) {
    // A counter in a row, and not a sequence, so that positions are in the order of commits and have no gaps.
    database_.defer("UPDATE feed SET last = last + 1", {});
    database_.defer(
        "INSERT INTO events (position, kind, time_ms, game, value, player, studio_id) "
        "VALUES ((SELECT last FROM feed), $1, $2, $3, $4, $5, $6)",
        {static_cast<std::int64_t>(event.kind), event.utc_ms, or_null(event.game), event.value,
         event.player ? SqlValue(blob(*event.player)) : nullptr, or_null(event.studio_id)});
}

Result<FeedPage, CursorFault> Store::read_feed(const Cursor& after, int count) {
    std::int64_t last = 0;
    std::int64_t deleted = 0;
    database_.run("SELECT last, deleted FROM feed", {}, [&](const Row& row) {
        last = row.integer(0);
        deleted = row.integer(1);
    });
    std::vector<Era> eras;
    database_.run("SELECT id, after FROM eras ORDER BY number DESC", {}, [&](const Row& row) {
        eras.push_back({column_as<EraId>(row, 0), row.integer(1), eras.empty() ? last : eras.back().after});
    });

    const auto start = after.empty() ? deleted : position_of(eras, after);
    if (!start) return start.error();
    if (*start < deleted) return CursorFault::too_old;
    FeedPage page{.next = cursor_at(eras, *start)};
    database_.run(
        "SELECT position, kind, time_ms, game, value, player, studio_id FROM events "
        "WHERE position > $1 ORDER BY position LIMIT $2",
        {*start, count}, [&](const Row& row) {
            Event event{static_cast<EventKind>(row.integer(1)), row.integer(2), row.integer(3), row.integer(4)};
            if (!row.is_null(5)) event.player = column_as<PlayerId>(row, 5);
            event.studio_id = row.bytes(6);
            page.next = cursor_at(eras, row.integer(0));
            page.events.emplace_back(event, page.next);
        });
    return page;
}

}  // namespace match3::server
