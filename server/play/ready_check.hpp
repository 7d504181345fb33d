#pragma once

#include "server/play/clocks.hpp"
#include "server/play/live_games.hpp"

namespace match3::server {

/// A game from its making to its start, or to its being called off.
class ReadyCheck : Component {
public:
    ReadyCheck(Runtime& runtime, LiveGames& games, Clocks& clocks, StandingsBroadcaster& standings)
        : Component(runtime), games_(games), clocks_(clocks), standings_(standings) {}

    /// For a race or a duel.
    void begin(LiveGame& live);
    /// The seat must not be ready yet.
    void take_nonce(LiveGame& live, Seat seat, const Bytes<16>& nonce);
    /// Starts the game if every seat is here and ready, and then shows it to all. Returns whether it did.
    bool start_if_ready(LiveGame& live);

    // Each of these makes the game void. It may have left memory afterwards.
    void time_out(LiveGame& live);
    void withdraw(LiveGame& live, Seat seat);
    void call_off(LiveGame& live, VoidReason reason);

private:
    void start(LiveGame& live, const std::vector<Nonce>& last_nonces);
    void count_no_show(LiveGame& live, Seat seat);

    LiveGames& games_;
    Clocks& clocks_;
    StandingsBroadcaster& standings_;
};

}  // namespace match3::server
