#pragma once

#include <map>

#include "match3/v1/peers.pb.h"
#include "server/lobby/matchmaker.hpp"

namespace match3::server {

/// Private rooms, which friends enter by a code.
class Rooms final : Component, public WaitingPlace {
public:
    Rooms(Runtime& runtime, Matchmaker& matchmaker) : Component(runtime), matchmaker_(matchmaker) {
        matchmaker.add_place(*this);
    }

    void create(Session& session, const v1::CreateRoom& request);
    void join(Session& session, const v1::JoinRoom& request);
    void start(Session& session);
    std::optional<std::string> remove(const PlayerId& player) override;
    /// The player's connection has ended. They keep their place.
    void note_away(const PlayerId& player);
    void rename(const PlayerId& player, const std::string& name);
    [[nodiscard]] std::size_t count_waiting() const { return waits_.size(); }

    /// Closes the rooms that have expired, and passes on those whose hosts stay away. Call it about once a second.
    void sweep();

    /// For a node that no longer leads: gives every room to `send`, and has its members connect again.
    void hand_over(const std::function<void(const v1::PeerRoom&)>& send);
    void take_over(const v1::PeerRoom& room);

private:
    /// A player's place in the room with this code.
    struct Wait {
        Entrant entrant;
        std::string code;
        /// When their connection ended, unless they are back.
        Time away_since = never;
    };

    struct Room {
        Mode mode{};
        /// The host is the first. There are none once it has started its game.
        std::vector<PlayerId> members;
        Time expires{};
        Time host_passes = never;
        /// Once that has been made. If it is called off, the room opens again.
        std::optional<GameId> game;
    };

    /// Why the session cannot enter the room with this code, if it cannot.
    std::optional<v1::Error> check_room(const Session& session, const std::string& code, const Entrant& entrant);
    void join_open_room(Session& session, const std::string& code, const Entrant& entrant);
    /// For the players of the room's game, who are away until they join again.
    void reopen_room(const std::string& code, const GameListing& called_off);
    void return_to_room(const std::string& code, const std::vector<Entrant>& entrants, const CreateError& error);
    /// The caller tells the room.
    void enter_room(const std::string& code, const Entrant& entrant, Time away_since = never);
    /// The last member who has been away for the whole grace period.
    [[nodiscard]] std::optional<PlayerId> long_gone(const Room& room) const;
    [[nodiscard]] Time room_grace() const;
    /// To the first member who is not away, if there is one.
    void pass_host_on(Room& room);
    void tell_room(const std::string& code);
    /// Its members wait no more.
    std::vector<Wait> empty_room(Room& room);

    Matchmaker& matchmaker_;
    std::map<std::string, Room> rooms_;
    std::map<PlayerId, Wait> waits_;
    std::map<PlayerId, RateLimiter> guesses_;
};

}  // namespace match3::server
