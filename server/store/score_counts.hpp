#pragma once

// How many entries of a leaderboard have each score, and each range of 256, 256² and 256³ scores. A rank is then a
// sum of at most 4 × 255 rows, however many players there are, where counting entries would read them all.
//
// Every game of a leaderboard would have to lock the same few of those rows. So a change is only appended to a list,
// which waits for nobody. Readers add that list to the counts, and a timed job folds it into them.

#include <cstdint>
#include <optional>

#include "server/db/database.hpp"

// Parts of a query. Their arguments are SQL for a leaderboard's number and for a score.
#define COUNTED(BOARD, BUCKETS) \
    "coalesce((SELECT sum(c.entries) FROM score_counts c WHERE c.board = " BOARD " AND " BUCKETS "), 0) + "
#define COUNTED_ABOVE(BOARD, SCORE, SHIFT)                                                                             \
    COUNTED(BOARD, "c.shift = " SHIFT " AND c.bucket > (" SCORE " >> " SHIFT ") AND c.bucket <= ((" SCORE " >> " SHIFT \
                   ") | 255)")
#define CHANGED_ABOVE(BOARD, SCORE)                                                                      \
    "(SELECT count(CASE WHEN c.new_score > " SCORE " THEN 1 END) - count(CASE WHEN c.old_score > " SCORE \
    " THEN "                                                                                             \
    "1 END) FROM score_changes c WHERE c.board = " BOARD ")"
#define ENTRIES_ON(BOARD) COUNTED(BOARD, "c.shift = 24") CHANGED_ABOVE(BOARD, "-1")
#define ENTRIES_ABOVE(BOARD, SCORE)  \
    COUNTED_ABOVE(BOARD, SCORE, "0") \
    COUNTED_ABOVE(BOARD, SCORE, "8") \
    COUNTED_ABOVE(BOARD, SCORE, "16") COUNTED_ABOVE(BOARD, SCORE, "24") CHANGED_ABOVE(BOARD, SCORE)

namespace match3::server::score_counts {

/// One entry's score has changed. Nothing stands for an entry that is not listed.
void move(Database& db, std::int64_t board, std::optional<std::int64_t> from, std::optional<std::int64_t> to);
[[nodiscard]] std::int64_t above(Database& db, std::int64_t board, std::int64_t score);

enum class Folded : std::uint8_t { nothing, all, some };
/// Takes a slice of the oldest changes into the counts.
Folded fold(Database& db);

}  // namespace match3::server::score_counts
