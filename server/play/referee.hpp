#pragma once

#include "server/play/ready_check.hpp"

namespace match3::server {

/// Passes inputs to the rules, and tells each seat what happened.
class Referee final : Component, LiveGames::Observer {
public:
    Referee(Runtime& runtime, LiveGames& games, Clocks& clocks, ReadyCheck& ready_check,
            StandingsBroadcaster& standings)
        : Component(runtime), games_(games), clocks_(clocks), ready_check_(ready_check), standings_(standings) {
        games.set_observer(*this);
    }

    // From a session. For the first two its game must have started, unless it only watches.

    void move(Session& session, std::uint32_t on_number, const Input::What& move);
    /// With a `continue_number`, it only declines that offer.
    void resign(Session& session, std::uint32_t continue_number);
    /// Returns why it did nothing, if so.
    std::optional<v1::Error> draw(Session& session, bool wanted);
    void probe_answered(Session& session, std::uint32_t id);

    /// Plays the early moves, the bots' moves and the deadlines that have come due, or ends the ready check. Everything
    /// else that a game does comes after this.
    void catch_up(LiveGame& live);
    /// Does that for every game whose alarm is due.
    void ring_alarms();
    /// Plays and records an input, and sends an update for each board that it changed.
    std::optional<Refusal> play(LiveGame& live, const Input& input, Circumstances circumstances = {});
    /// Tells the seat's session, if it has one.
    void refuse(LiveGame& live, Seat seat, v1::RefusalReason reason);
    /// Records that a seat has come or gone, if a clock runs.
    void note(LiveGame& live, Seat seat, Action action, Departure departure = Departure::none);
    void note_outage(LiveGame& live);
    /// Like that of `LiveGames`, once the game has done all that is due.
    void hand_over(const GameId& id, Handover how);

private:
    void made(LiveGame& live) override { ready_check_.begin(live); }
    void loaded(LiveGame& live, const Record& record, const std::vector<Diff>& last_plays) override;
    void dropping(LiveGame& live) override;
    void restore_clock(LiveGame& live);

    void play_move(LiveGame& live, const Input& move);
    void send_update(LiveGame& live, Seat seat, const Input& input);
    void refuse(Session& session, v1::RefusalReason reason, std::uint32_t number);
    void refuse_watcher(Session& session);
    void read_ratings(LiveGame& live);

    LiveGames& games_;
    Clocks& clocks_;
    ReadyCheck& ready_check_;
    StandingsBroadcaster& standings_;
    Diff diff_;
};

/// Whether a decline of this offer comes after the game has gone on.
[[nodiscard]] inline bool is_stale_decline(const Game& game, std::uint32_t continue_number) {
    return continue_number != 0 && !game.ending() && game.offer() != continue_number;
}

}  // namespace match3::server
