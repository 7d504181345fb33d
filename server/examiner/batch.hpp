#pragma once

// Takes stored games to stored evidence, a few at a time. The slow part only reads, and so holds up no commit.

#include "server/anticheat/thresholds.hpp"
#include "server/storage/evidence_store.hpp"

namespace match3::server {

/// Few enough that the moves which share their commit do not notice.
inline constexpr int max_games_per_batch = 32;

struct Batch {
    struct NewFlag {
        PlayerId player{};
        FinishedGame by;
        Flag flag;
    };

    Stretch stretch;
    std::vector<StoredFinding> findings;
    std::vector<NewFlag> flags;
    int examined = 0;
    /// Games that could not be played again. The log says why.
    int unreadable = 0;

    [[nodiscard]] bool empty() const { return stretch.from == stretch.to; }
};

/// Examines the next games, in transactions of its own. Without `practice`, only those seats that play for something.
[[nodiscard]] Batch examine_batch(Database& database, const anticheat::Thresholds& thresholds, bool practice,
                                  std::int64_t utc_ms);

/// Stores it together with how far examination has come, so that each game counts once. Gives the flags that it raised,
/// or nothing if another batch has taken these games.
std::optional<std::vector<Batch::NewFlag>> store_batch(Store& store, const Batch& batch);

}  // namespace match3::server
