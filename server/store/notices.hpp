#pragma once

// What every node has to hear of.

#include "server/db/database.hpp"
#include "server/domain/feed.hpp"
#include "server/domain/nodes.hpp"

namespace match3::server::notices {

/// How far a node has read. A notice may be committed after one with a higher number, so numbers cannot say that. Its
/// batch can, but it gets that only when the feed's waiting events are next placed, and is read at once.
struct Bookmark {
    TimelineId timeline{};
    std::int64_t batch = 0;
    /// The numbers of those that have been read and had no batch yet, in rising order.
    std::vector<std::int64_t> early;
};

struct News {
    /// Oldest first.
    std::vector<Notice> notices;
    Bookmark bookmark;
};

void post(Database& db, const Notice& notice);
/// With no bookmark, or one from before a restore, it gives only a new bookmark.
News read(Database& db, const std::optional<Bookmark>& after);
/// Gives the new ones the feed's latest batch, with the commit. The caller has counted that up, and so holds its row.
void close_batch(Database& db);
[[nodiscard]] bool any_lack_a_batch(Database& db);

/// The highest number, or 0 if there is none.
std::int64_t last(Database& db);
void delete_up_to(Database& db, std::int64_t number);

}  // namespace match3::server::notices
