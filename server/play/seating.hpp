#pragma once

#include "server/play/referee.hpp"
#include "server/runtime/runtime.hpp"

namespace match3::server {

/// What a session has asked to be at.
struct JoinRequest {
    std::string game_id;
    Role role = Role::player;
    /// The one to watch.
    std::uint32_t seat = 0;

    [[nodiscard]] std::string_view not_found() const {
        return role == Role::player ? "you have no such game; if you had, it has been deleted or lost in a restore"
                                    : "there is no such race or duel";
    }
};

/// Who is at each game: its players, and its audience.
class Seating : Component {
public:
    Seating(Runtime& runtime, LiveGames& games, Clocks& clocks, ReadyCheck& ready_check, Referee& referee,
            StandingsBroadcaster& standings)
        : Component(runtime),
          games_(games),
          clocks_(clocks),
          ready_check_(ready_check),
          referee_(referee),
          standings_(standings) {}

    /// Called for a request that may be granted, but by another node. The session is left `joining`.
    std::function<void(Session&, const JoinRequest&, const RemoteOwner&)> on_remote_game;
    /// Called when a player has left a race or a duel that has ended.
    std::function<void(LiveGame&)> on_left_ended_game;

    void join(Session& session, const JoinRequest& request);
    void leave(Session& session);
    /// The session must be seated.
    void ready(Session& session, const Bytes<16>& nonce);

private:
    Result<Seat, v1::Error> find_place(const Session& session, const JoinRequest& request, const LiveGame& live);
    void admit(Session& session, const JoinRequest& request, const LiveGames::Loaded& loaded);
    void refer(Session& session, const JoinRequest& request, const RemoteOwner& where);
    void take_seat(Session& session, LiveGame& live, Seat seat);
    void show(Session& session);

    LiveGames& games_;
    Clocks& clocks_;
    ReadyCheck& ready_check_;
    Referee& referee_;
    StandingsBroadcaster& standings_;
};

}  // namespace match3::server
