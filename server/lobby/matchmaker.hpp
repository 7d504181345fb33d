#pragma once

#include "server/play/live_games.hpp"
#include "server/services/game_factory.hpp"

namespace match3::server {

/// A player who is free to play, and the key that the game's news is to carry.
struct Entrant {
    PlayerId player{};
    std::string key;
    v1::Person person;
    int rating = 0;
    /// For not having shown up.
    Time barred_from_queue{};
    /// As it was when they asked. The factory has the last word.
    std::vector<PlayerId> blocked;
};

/// Where players wait for a game. Each waits in one place at a time.
class WaitingPlace {
public:
    /// Tells only the others there. Gives the key of the player's request, if they were waiting here.
    virtual std::optional<std::string> remove(const PlayerId& player) = 0;

protected:
    ~WaitingPlace() = default;
};

/// What every way into a race or a duel goes through: admitting a player, making the game, and telling them.
class Matchmaker : Component {
public:
    Matchmaker(Runtime& runtime, LiveGames& games) : Component(runtime), games_(games) {}

    void add_place(WaitingPlace& place) { places_.push_back(&place); }

    using Admitted = std::function<void(Session&, const Entrant&)>;
    /// Answers the request itself if its key has made a game, or if the player cannot have one. With no mode, the
    /// caller has yet to `check_mode`.
    void admit(Session& session, const std::string& key, std::optional<v1::Mode> mode, Admitted then);
    [[nodiscard]] std::optional<v1::Error> check_mode(const Session& session, Mode mode) const;

    /// Tells the players of their game. If there is none, they are told why, unless `failed` does.
    void make(const GameRequest& request, std::function<void(const CreateError&)> failed = {},
              std::function<void(const GameId&)> succeeded = {});

    /// For StopWaiting.
    void stop_waiting(Session& session);
    /// Like `WaitingPlace::remove`, wherever the player waits.
    std::optional<std::string> end_wait(const PlayerId& player);
    /// Keeps a request behind those that wait for the database. `then` is dropped if the session ends first.
    void after_a_commit(Session& session, std::function<void(Session&)> then);

    /// If the player is connected.
    void tell(const PlayerId& player, const v1::LobbyEvent& event);
    /// StartRefused.
    void refuse(const PlayerId& player, const std::string& key, const v1::Error& error);
    /// For a request with no key.
    void forbid(const Session& session, std::string_view message);
    /// What a player is to hear of a game that was not made, or was made before.
    [[nodiscard]] v1::LobbyEvent answer_to(const GameRequest::Entrant& entrant, const CreateError& failure);

private:
    LiveGames& games_;
    std::vector<WaitingPlace*> places_;
};

[[nodiscard]] v1::LobbyEvent game_assigned(const std::string& key, const GameId& id, Mode mode,
                                           std::uint32_t ready_within_ms);
[[nodiscard]] v1::LobbyEvent start_refused(const std::string& key, const v1::Error& error);

}  // namespace match3::server
