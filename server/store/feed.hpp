#pragma once

// The events that a studio's backend reads.

#include "server/db/database.hpp"
#include "server/domain/feed.hpp"

namespace match3::server::feed {

void add(Database& db, const Event& event);
/// An empty cursor reads from the oldest event that is kept.
Result<FeedPage, CursorFault> read(Database& db, const Cursor& after, int count);
/// 0 if there is none.
std::int64_t last_event_ms(Database& db);

bool has_timeline(Database& db);
void begin_timeline(Database& db, const TimelineId& id);

// Retention. Each of these that takes a `count` looks at that many at most, from before the time.

/// With their positions, oldest first.
std::vector<std::pair<std::int64_t, Event>> oldest(Database& db, std::int64_t before_ms, int count);
void delete_up_to(Database& db, std::int64_t position);
/// From the events that tell of deleted players. Returns how many.
int erase_studio_ids(Database& db, std::int64_t before_ms, int count);
/// Goes on through the feed, and deletes with their events the games that a player started, in which nobody moved, and
/// that counted for nothing. Returns how many events it passed.
int delete_unplayed_games(Database& db, std::int64_t before_ms, int count);

}  // namespace match3::server::feed
