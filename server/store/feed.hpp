#pragma once

// The events that a studio's backend reads.

#include "server/db/database.hpp"
#include "server/domain/feed.hpp"

namespace match3::server::feed {

/// Among other writers, the event takes no lock, and waits for `place_waiting` to give it its position. Call this after
/// taking the locks that put the transaction in order with others.
void add(Database& db, const Event& event);
/// For an event whose position the transaction needs: in its next deferred statements, that is `feed.last`. These
/// transactions commit one at a time.
void add_placed(Database& db, const Event& event);
/// The same, but the events that wait stay behind it.
void add_ahead_of_waiting(Database& db, const Event& event);

[[nodiscard]] bool has_waiting(Database& db);
/// With the commit, gives positions to all events that have been committed by then, and to the transaction's own. One
/// that was committed before another was added comes before it.
void place_waiting(Database& db);

/// An empty cursor reads from the oldest event that is kept.
Result<FeedPage, CursorFault> read(Database& db, const Cursor& after, int count);
// Its two halves: the position after which it reads, and the reading.
Result<std::int64_t, CursorFault> start_of(Database& db, const Cursor& after);
FeedPage read_after(Database& db, std::int64_t start, int count);
/// 0 if there is none.
std::int64_t last_event_ms(Database& db);

// Retention. Each of these that takes a `count` looks at that many at most, from before the time and up to the
// position.

/// With their positions, oldest first.
std::vector<std::pair<std::int64_t, Event>> oldest(Database& db, std::int64_t before_ms, std::int64_t up_to, int count);
void delete_up_to(Database& db, std::int64_t position);
/// From the events that tell of deleted players. Returns how many.
int erase_studio_ids(Database& db, std::int64_t before_ms, std::int64_t up_to, int count);
/// Goes on through the feed, and deletes with their events the games that a player started, in which nobody moved, and
/// that counted for nothing. Returns how many events it passed.
int delete_unplayed_games(Database& db, std::int64_t before_ms, std::int64_t up_to, int count);

}  // namespace match3::server::feed
