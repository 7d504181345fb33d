#pragma once

// Counts games a few at a time. Working a batch out only reads, and so holds up no commit. Storing it only writes.

#include "server/stats/details.hpp"
#include "server/stats/totals.hpp"
#include "server/store/counting.hpp"
#include "server/store/level_stats.hpp"

namespace match3::server::stats {

/// A player's row of one item and day, as it is and as it is to be.
struct ItemRowChange {
    std::optional<CountedItem> before;
    std::optional<CountedItem> after;
};

struct Batch {
    counting::Progress from;
    counting::Progress to;

    std::map<PlayerId, SeatChanges> seats;
    std::vector<CareerChange> careers;
    std::map<std::tuple<PlayerId, DayNumber, std::string>, ItemRowChange> items;
    std::vector<counting::LedgerLine> ledger_lines;
    Totals totals;
    /// With `totals` added.
    std::vector<level_stats::Stored> levels;

    /// Players whose accounts the feed says have changed.
    std::vector<PlayerId> new_recounts;
    std::vector<counting::Recount> unfinished_recounts;
    std::vector<counting::Recount> finished_recounts;

    /// More was waiting than it could take.
    bool is_full = false;
    /// Then, the time of the last event that it took, if any.
    std::optional<std::int64_t> reached_ms;

    [[nodiscard]] bool empty() const {
        return from.position == to.position && from.old_games == to.old_games && ledger_lines.empty() &&
               unfinished_recounts.empty() && finished_recounts.empty();
    }
};

/// Works out the next batch, in a transaction of its own. `size` bounds the events of the feed that it takes,
/// with the games from before counting began. Its lines of the ledger and its recounts are in proportion.
[[nodiscard]] Batch read_batch(Database& db, LevelCache& levels, int size);

/// Stores it together with how far counting has come. Returns false, and stores nothing, if another batch has been
/// stored since it was read, or history may have gone back.
bool store_batch(Database& db, const Batch& batch);

}  // namespace match3::server::stats
