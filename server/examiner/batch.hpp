#pragma once

// Takes stored games to stored evidence, a few at a time. The slow part only reads, and so holds up no commit.

#include "server/anticheat/thresholds.hpp"
#include "server/db/database.hpp"
#include "server/domain/findings.hpp"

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
std::optional<std::vector<Batch::NewFlag>> store_batch(Database& db, const Batch& batch);

/// Tells the feed. Returns false if it does nothing: the player has been deleted, or staff cleared them after the game.
bool raise_flag(Database& db, const PlayerId& player, const FinishedGame& by, const Flag& flag);

}  // namespace match3::server
