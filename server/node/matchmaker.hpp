#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/node/announcer.hpp"
#include "server/node/games.hpp"
#include "server/node/pairing.hpp"
#include "server/node/peers.hpp"

namespace match3::server {

/// Brings players together for races and duels: by a queue, in a room, against the bot, or once more.
class Matchmaker {
public:
    Matchmaker(World& world, const Limits& limits, const Catalog& catalog, Journal& journal, Sessions& sessions,
               Games& games, Announcer& announcer, Peers& peers, Counters& counters);

    // matchmaker.cpp

    void play_bot(Session& session, const v1::StartGame& request);
    void rematch(Session& session, const v1::Rematch& request);
    /// Makes the rematch if all who are still at the ended game have asked for it.
    void rematch_if_agreed(LiveGame& live);
    void stop_waiting(Session& session);
    /// Takes the player out of any queue or room, and tells only the others there.
    void end_wait(const PlayerId& player);
    /// The session is about to be forgotten.
    void leave(const Session& session);
    /// Those in a queue or a room.
    [[nodiscard]] std::size_t waiting() const { return waits_.size(); }

    // queues.cpp

    void enter_queue(Session& session, const v1::EnterQueue& request);
    [[nodiscard]] Time deadline() const { return next_pairing_; }
    void tick();

    // rooms.cpp

    void create_room(Session& session, const v1::CreateRoom& request);
    void join_room(Session& session, const v1::JoinRoom& request);
    void start_room(Session& session);
    void rename(const PlayerId& player, const std::string& name);
    /// Closes the rooms that have expired, and passes on those whose hosts stay away. Call it about once a second.
    void sweep();
    /// For a node that does not lead: passes the rooms on, and has all who wait connect again.
    void step_down();
    void take_room(const v1::PeerRoom& room);

private:
    /// A player who is free to play, and the key that the game's news is to carry.
    struct Entrant {
        PlayerId player{};
        std::string key;
        v1::Person person;
        int rating = 0;
        /// For not having shown up.
        Time barred_from_queue{};
    };

    struct QueueNews {
        int window = 0;
        bool bot_offered = false;

        friend bool operator==(QueueNews, QueueNews) = default;
    };

    /// A player's place in a queue, or in the room with this code.
    struct Wait {
        Entrant entrant;
        Mode mode = Mode::race;
        std::string code;
        Pairing::Ticket ticket = 0;
        Time since{};
        QueueNews told;
        /// In a room: when their connection ended, unless they are back.
        Time away_since = never;
    };

    struct Room {
        Mode mode = Mode::race;
        /// The host is the first. There are none once it has started its game.
        std::vector<PlayerId> members;
        Time expires{};
        Time host_passes = never;
        /// Once that has been made. If it is called off, the room opens again.
        std::optional<GameId> game;
    };
    using Rooms = std::map<std::string, Room>;

    /// Why a game was not made, and the player to whom that is due, if it is due to one.
    struct Hindrance {
        v1::Error error;
        std::optional<PlayerId> player;
        /// The game that this player's key has made meanwhile.
        std::optional<GameListing> earlier;
    };
    using Admitted = std::function<void(Session&, const Entrant&)>;

    /// Answers the request itself if its key has made a game, or if the player cannot have one. With no mode, the
    /// caller has yet to `check_mode`.
    void admit(Session& session, const std::string& key, std::optional<v1::Mode> mode, Admitted then);
    [[nodiscard]] std::optional<v1::Error> check_mode(const Session& session, Mode mode) const;
    /// Tells the entrants of their game. If there is none, they are told why, unless `hindered` does.
    void make(const std::vector<Entrant>& entrants, Mode mode, const Stakes& stakes,
              std::function<void(const Hindrance&)> hindered = {}, std::function<void(const GameId&)> made_it = {});
    /// Keeps a request behind those that wait for the database. `then` is dropped if the session ends first.
    void after_a_commit(Session& session, std::function<void(Session&)> then);

    /// If the player is connected.
    void tell(const PlayerId& player, const v1::LobbyEvent& event);
    void tell_again(const PlayerId& player, const std::string& key, const GameListing& game);
    void turn_away(const Entrant& entrant, const Hindrance& hindrance);
    void refuse(const PlayerId& player, const std::string& key, const v1::Error& error);
    void refuse(const Session& session, v1::ErrorCode code, std::string_view message);

    void queue_up(const Wait& wait);
    void pair(Mode mode, Pairing::Ticket first, Pairing::Ticket second);
    [[nodiscard]] QueueNews news_for(const Wait& wait) const;
    void tell_queued(Wait& wait);

    /// Why the session cannot enter the room with this code, if it cannot.
    std::optional<v1::Error> check_room(const Session& session, const std::string& code);
    void join_open_room(Session& session, const std::string& code, const Entrant& entrant);
    /// For the players of the room's game, who are away until they join again.
    void reopen_room(const std::string& code, const GameListing& called_off);
    void return_to_room(const std::string& code, const std::vector<Entrant>& entrants, const Hindrance& hindrance);
    /// The caller tells the room.
    void enter_room(const std::string& code, const Entrant& entrant, Time away_since = never);
    /// The last member who has been away for the whole grace period.
    [[nodiscard]] std::optional<PlayerId> long_gone(const Room& room) const;
    [[nodiscard]] Time room_grace() const;
    void leave_room(const std::string& code, const PlayerId& player);
    /// To the first member who is not away, if there is one.
    void pass_host_on(Room& room);
    void tell_room(const std::string& code);
    /// Its members wait no more.
    std::vector<Wait> empty_room(Room& room);

    World& world_;
    const Limits& limits_;
    const Catalog& catalog_;
    Journal& journal_;
    Sessions& sessions_;
    Games& games_;
    Announcer& announcer_;
    Peers& peers_;
    Counters& counters_;

    std::map<PlayerId, Wait> waits_;
    std::map<Mode, Pairing> queues_;
    /// Also those whose game is being made.
    std::map<Pairing::Ticket, Wait*> tickets_;
    Pairing::Ticket last_ticket_ = 0;
    Time next_pairing_ = never;
    Time next_news_{};
    Rooms rooms_;
    std::map<PlayerId, RateLimiter> guesses_;
};

}  // namespace match3::server
