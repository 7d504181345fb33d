#pragma once

#include <map>

#include "match3/v1/peers.pb.h"
#include "server/node/announcer.hpp"
#include "server/node/counters.hpp"
#include "server/node/games.hpp"
#include "server/node/sessions.hpp"

namespace match3::server {

/// What a session has asked to be at.
struct Wish {
    std::string game_id;
    Role role = Role::player;
    /// The one to watch.
    std::uint32_t seat = 0;

    [[nodiscard]] std::string_view not_found() const {
        return role == Role::player ? "you have no such game" : "there is no such race or duel";
    }
};

/// Seats players, passes their inputs to the rules, keeps the clocks, and tells each seat what happened.
class Referee {
public:
    /// For a wish that may be granted, but by another node. The session is left `joining`.
    using Seek = std::function<void(Session&, const Wish&, const Elsewhere&)>;

    Referee(World& world, const Limits& limits, const Catalog& catalog, Journal& journal, Sessions& sessions,
            Games& games, Announcer& announcer, Counters& counters, Seek seek,
            std::function<void(LiveGame&)> left_ended)
        : world_(world),
          limits_(limits),
          catalog_(catalog),
          journal_(journal),
          sessions_(sessions),
          games_(games),
          announcer_(announcer),
          counters_(counters),
          seek_(std::move(seek)),
          left_ended_(std::move(left_ended)) {}

    // Seats and the audience: seats.cpp

    void join(Session& session, const Wish& wish);
    void leave(Session& session);
    /// The session must be seated.
    void ready(Session& session, const Bytes<16>& nonce);
    /// A hook of `Games`.
    void dropping(LiveGame& live);

    // Inputs: referee.cpp

    /// The session's game must have started, unless it only watches, as for `resign`.
    void move(Session& session, std::uint32_t on_number, const Input::What& move);
    /// With a `continue_number`, it only declines that offer.
    void resign(Session& session, std::uint32_t continue_number);
    /// Returns why it did nothing, if so.
    std::optional<v1::Error> draw(Session& session, bool wanted);

    // What is asked over HTTP: commands.cpp. Each returns why it was not done, unless it has been, now or before.

    std::optional<v1::Error> grant_continue(LiveGame& live, std::uint32_t number, std::uint32_t moves);
    /// The game may have left memory afterwards.
    std::optional<v1::Error> obey(LiveGame& live, const v1::PeerCommand& command);

    /// Hooks of `Games`.
    void made(LiveGame& live);
    void loaded(LiveGame& live, const Record& record, const std::vector<Diff>& last_plays);

    /// The races and duels that are listed for anybody to watch, until they end. Some have not started.
    [[nodiscard]] const std::map<GameNumber, const LiveGame*>& watchable() const { return watchable_; }

    // Clocks: clocks.cpp

    [[nodiscard]] Time deadline() const;
    [[nodiscard]] bool has_clocks() const { return !alarms_.empty(); }
    void tick();
    /// Records how far the clocks have run, which is where they resume after an outage.
    void heartbeat();
    /// Loads the released games whose clocks must run whether or not anybody comes back.
    void claim_deadlines();
    /// Like that of `Games`, once the game has done all that is due.
    void hand_over(const GameId& id, Handover how);
    /// Resigns the games that have been left for too long.
    void end_abandoned();
    void probe_answered(Session& session, std::uint32_t id);

private:
    Result<Seat, v1::Error> find_place(const Session& session, const Wish& wish, const LiveGame& live);
    void admit(Session& session, const Wish& wish, const Games::Loaded& loaded);
    void refer(Session& session, const Wish& wish, const Elsewhere& where);
    void take_seat(Session& session, LiveGame& live, Seat seat);
    void show(Session& session);
    /// Starts the ready check.
    void await_seats(LiveGame& live);
    /// Starts the game if every seat is here and ready, and then shows it to all. Returns whether it did.
    bool start_if_ready(LiveGame& live);
    void fail_ready_check(LiveGame& live);
    void count_no_show(const LiveGame& live, Seat seat);
    /// Makes the game void. It may have left memory afterwards.
    void call_off(LiveGame& live, VoidReason reason);

    void withdraw(LiveGame& live, Seat seat);
    std::optional<v1::Error> request_continue(LiveGame& live, std::uint32_t number);
    /// Whether a decline of this offer comes after the game has gone on.
    [[nodiscard]] static bool is_stale_decline(const Game& game, std::uint32_t continue_number) {
        return continue_number != 0 && !game.ending() && game.offer() != continue_number;
    }

    void play_move(LiveGame& live, const Input& move);
    /// Plays and records an input, and sends an update for each board that it changed.
    std::optional<Refusal> play(LiveGame& live, const Input& input, Circumstances circumstances = {});
    void send_update(LiveGame& live, Seat seat, const Input& input);
    void keep_update(LiveGame& live, Seat seat, const Input& input, const Diff& diff);
    void refuse(LiveGame& live, Seat seat, v1::RefusalReason reason);
    void refuse(Session& session, v1::RefusalReason reason, std::uint32_t number);
    void refuse_watcher(Session& session);
    void read_ratings(LiveGame& live);

    [[nodiscard]] GameTime time_in(const LiveGame& live) const { return live.time_at(world_.now()); }
    /// A move that has just arrived, dated back by its link's credit.
    [[nodiscard]] Input credited(const LiveGame& live, Seat seat, const Input::What& move) const;
    /// Any other input. While a deadline waits for a slow link, this is dated just before it.
    [[nodiscard]] Input dated(const LiveGame& live, Seat seat, const Input::What& what) const;
    void probe(LiveSeat& seat);
    void run_clock(LiveGame& live, GameTime from);
    /// Notes in the game's row whether its clock must run, even if nobody comes back.
    void store_deadline(const LiveGame& live);
    void restore_clock(LiveGame& live);
    /// Stops the clock until every seat is back, or for a few seconds.
    void note_outage(LiveGame& live);
    /// Plays the held moves, the bots' moves and the deadlines that have come due, or fails the ready check. Everything
    /// else that a game does comes after this.
    void catch_up(LiveGame& live);
    void note(LiveGame& live, Seat seat, Action action, Departure departure = Departure::none);
    void set_alarm(LiveGame& live);
    void move_alarm(LiveGame& live, Time alarm);

    World& world_;
    const Limits& limits_;
    const Catalog& catalog_;
    Journal& journal_;
    Sessions& sessions_;
    Games& games_;
    Announcer& announcer_;
    Counters& counters_;
    Seek seek_;
    /// Called when a player has left a race or a duel that has ended.
    std::function<void(LiveGame&)> left_ended_;

    std::map<std::pair<Time, GameNumber>, LiveGame*> alarms_;
    std::map<GameNumber, const LiveGame*> watchable_;
    Time next_heartbeat_{};
    Diff diff_;
};

}  // namespace match3::server
