#pragma once

#include <map>

#include "server/play/standings_broadcaster.hpp"

namespace match3::server {

/// What a game does by itself, and when.
struct Due {
    enum class Kind : std::uint8_t { early_move, bot_move, deadline };

    GameTime at = GameTime::max();
    Kind kind = Kind::deadline;
    Seat seat = 0;
};

/// The game must have a deadline.
[[nodiscard]] Due next_due(const LiveGame& live);

/// Each game's time, its players' credit for slow links, and one alarm for whatever it does next by itself.
class Clocks : Component {
public:
    Clocks(Runtime& runtime, StandingsBroadcaster& standings) : Component(runtime), standings_(standings) {}

    [[nodiscard]] GameTime time_in(const LiveGame& live) const { return live.time_at(world_.now()); }
    /// A move that has just arrived, dated back by its link's credit.
    [[nodiscard]] Input credited(const LiveGame& live, Seat seat, const Input::What& move) const;
    /// Any other input. While a deadline waits for a slow link, this is dated just before it.
    [[nodiscard]] Input dated(const LiveGame& live, Seat seat, const Input::What& what) const;
    /// Times the seat's link, unless that has just been done.
    void probe(LiveSeat& seat);

    void run(LiveGame& live, GameTime from);
    /// After an outage: until every seat is back, or for a few seconds.
    void pause(LiveGame& live);
    /// Notes in the game's row whether its clock must run, even if nobody comes back.
    void store_deadline(LiveGame& live);

    void set_alarm(LiveGame& live);
    void clear_alarm(LiveGame& live) { move_alarm(live, never); }
    [[nodiscard]] Time next_alarm() const { return alarms_.empty() ? never : alarms_.begin()->first.first; }
    /// The game whose alarm that is.
    [[nodiscard]] LiveGame& next_game() const { return *alarms_.begin()->second; }

    [[nodiscard]] Time next_heartbeat() const { return alarms_.empty() ? never : next_heartbeat_; }
    /// Records how far the clocks have run, which is where they resume after an outage.
    void heartbeat();

private:
    void move_alarm(LiveGame& live, Time alarm);

    StandingsBroadcaster& standings_;
    std::map<std::pair<Time, GameNumber>, LiveGame*> alarms_;
    Time next_heartbeat_{};
};

}  // namespace match3::server
