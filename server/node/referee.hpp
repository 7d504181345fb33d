#pragma once

#include <array>
#include <map>

#include "server/node/counters.hpp"
#include "server/node/games.hpp"
#include "server/node/sessions.hpp"

namespace match3::server {

/// Seats players, passes their inputs to the rules, keeps the clocks, and tells each seat what happened.
class Referee {
public:
    Referee(World& world, const Catalog& catalog, Journal& journal, Sessions& sessions, Games& games,
            Counters& counters)
        : world_(world),
          catalog_(catalog),
          journal_(journal),
          sessions_(sessions),
          games_(games),
          counters_(counters) {}

    // Seats: referee.cpp

    void join(Session& session, const std::string& game_id);
    void leave(Session& session);
    /// The session must be seated.
    void ready(Session& session, const Bytes<16>& nonce);
    /// The session's game must have started, as for `resign`.
    void move(Session& session, std::uint32_t on_number, const Input::What& move);
    void resign(Session& session);

    /// Returns why not, unless this very continue has been granted, now or before.
    std::optional<v1::Error> grant_continue(LiveGame& live, std::uint32_t number, std::uint32_t moves);

    /// The hooks of `Games`.
    void loaded(LiveGame& live, const Record& record, const std::vector<Diff>& last_plays);
    void dropping(LiveGame& live);

    // Clocks: clocks.cpp

    [[nodiscard]] Time deadline() const;
    void tick();
    /// Records how far the clocks have run, which is where they resume after an outage.
    void heartbeat();
    /// Loads the released games whose clocks must run whether or not anybody comes back.
    void claim_deadlines();
    /// Resigns the games that have been left for too long.
    void end_abandoned();

private:
    void seat(Session& session, const std::string& game_id, const Games::Loaded& loaded);
    void show(Session& session);
    void play_move(LiveGame& live, const Input& move);
    /// Plays and records an input, and sends the update if there is one.
    std::optional<Refusal> play(LiveGame& live, const Input& input);
    void encode_update(LiveGame& live, Seat seat, const Input& input, const Diff& diff);
    void refuse(LiveGame& live, Seat seat, v1::RefusalReason reason);

    [[nodiscard]] GameTime time_in(const LiveGame& live) const;
    void run_clock(LiveGame& live, GameTime from);
    /// Notes in the game's row whether its clock must run, even if nobody comes back.
    void store_deadline(const LiveGame& live);
    void restore_clock(LiveGame& live);
    /// Plays the held moves and the deadline that have come due. Everything else that a game does comes after this.
    void catch_up(LiveGame& live);
    void note(LiveGame& live, Seat seat, Action action);
    void set_alarm(LiveGame& live);
    void move_alarm(LiveGame& live, Time alarm);

    World& world_;
    const Catalog& catalog_;
    Journal& journal_;
    Sessions& sessions_;
    Games& games_;
    Counters& counters_;

    std::map<std::pair<Time, GameNumber>, LiveGame*> alarms_;
    Time next_heartbeat_{};
    Diff diff_;
    /// Holds nearly any update while it is encoded, so that a move allocates no message.
    alignas(8) std::array<char, 8192> arena_block_{};
};

}  // namespace match3::server
