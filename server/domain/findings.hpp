#pragma once

// What detection stores. What a finding's bytes mean, and a signal's number, is for server/anticheat.

#include "server/domain/records.hpp"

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

}  // namespace match3::server
