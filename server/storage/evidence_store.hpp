#pragma once

// The queries of detection. The first migration says how staff clear a player. What a finding's bytes mean, and a
// signal's number, is for server/anticheat.

#include "server/storage/store.hpp"

namespace match3::server {

/// The end of a game in the feed.
struct FinishedGame {
    std::int64_t position = 0;
    GameNumber game = 0;
};

/// The next part of the feed to examine: the positions after `from`, up to and including `to`.
struct Stretch {
    std::int64_t from = 0;
    std::int64_t to = 0;
    std::vector<FinishedGame> games;
    /// The time of the first event beyond it, if there is one.
    std::optional<std::int64_t> next_ms;
};

struct StoredFinding {
    PlayerId player{};
    FinishedGame of;
    Seat seat = 0;
    std::string counts;
};

/// A finding with what staff are shown of its game.
struct ListedFinding {
    std::string counts;
    Seat seat = 0;
    GameId game{};
    Mode mode = Mode::solo;
    std::string level;
    std::int64_t ended_ms = 0;
    bool voided = false;
};

struct Flag {
    int signal = 0;
    std::int64_t utc_ms = 0;
    GameId game{};
    double strength = 0;
    std::string sentence;
};

struct Suspect {
    PlayerId player{};
    /// Of their latest flag.
    std::int64_t position = 0;
};

/// Like `Store`, it runs in the caller's transaction and throws `StorageError`.
class EvidenceStore {
public:
    explicit EvidenceStore(Store& store) : store_(store), database_(store.database_) {}

    /// Without `practice`, it lists no solo game that a player started.
    Stretch next_stretch(int max_events, int max_games, bool practice);
    /// Returns false, and changes nothing, unless examination has come exactly as far as `from`.
    bool advance(std::int64_t from, std::int64_t to);

    // These two do nothing if the player has been deleted since the game was read.

    /// Nor if retention has taken the game.
    void add_finding(const StoredFinding& finding);
    /// Tells the feed. Returns false if it does nothing, as when staff cleared the player after the game had ended.
    bool raise(const PlayerId& player, const FinishedGame& by, const Flag& flag);

    /// The feed's position when staff last cleared the player, or 0. The next three give only what came after it.
    std::int64_t cleared(const PlayerId& player);
    /// The latest `count`, oldest first.
    std::vector<std::string> counts(const PlayerId& player, int count);
    std::vector<ListedFinding> findings(const PlayerId& player, int count);
    std::vector<Flag> flags(const PlayerId& player);

    /// The latest flagged first, from the position below `before`.
    std::vector<Suspect> flagged(std::int64_t before, int count);

private:
    Store& store_;
    Database& database_;
};

}  // namespace match3::server
