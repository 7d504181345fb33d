#pragma once

#include "server/lobby/matchmaker.hpp"
#include "server/play/standings_broadcaster.hpp"

namespace match3::server {

/// The games that a player gets without waiting in a queue or a room: alone, against the bot, or as a rematch.
class Starts : Component {
public:
    Starts(Runtime& runtime, LiveGames& games, Matchmaker& matchmaker, StandingsBroadcaster& standings)
        : Component(runtime), games_(games), matchmaker_(matchmaker), standings_(standings) {}

    void start_game(Session& session, const v1::StartGame& request);
    void rematch(Session& session, const v1::Rematch& request);
    /// Makes the rematch if all who are still at the ended game have asked for it.
    void rematch_if_agreed(LiveGame& live);

private:
    void play_alone(Session& session, const v1::StartGame& request);
    void play_challenge(Session& session, const v1::StartGame& request);
    void play_bot(Session& session, const v1::StartGame& request);

    LiveGames& games_;
    Matchmaker& matchmaker_;
    StandingsBroadcaster& standings_;
};

}  // namespace match3::server
