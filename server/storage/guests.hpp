#pragma once

// Guests are free, so anybody can have any number of them. A new one is on trial, and off the leaderboards, until it
// has some real play behind it. One that never gets anything to lose is deleted.

#include "server/storage/store.hpp"

namespace match3::server {

/// Like `Store`, it runs in the caller's transaction and throws `StorageError`.
class Guests {
public:
    explicit Guests(Store& store) : store_(store), database_(store.database()) {}

    /// Brings the trial's end nearer, if the game was really played.
    void count_game(const PlayerId& guest, EndReason reason, const SeatResult& result);
    /// For an account that the operator's backend knows: it is listed, and kept for ever.
    void vouch_for(const PlayerId& player);

    void note_visit(const PlayerId& player, std::int64_t utc_ms);
    /// Looks at up to `count` that were last seen before the time, and returns how many.
    int delete_unused(std::int64_t before_ms, int count, std::int64_t utc_ms);

private:
    void shorten_trial(const PlayerId& guest, std::int64_t games);

    Store& store_;
    Database& database_;
};

}  // namespace match3::server
