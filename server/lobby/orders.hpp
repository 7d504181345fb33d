#pragma once

#include "match3/v1/admin.pb.h"
#include "server/lobby/sign_in.hpp"
#include "server/play/live_games.hpp"

namespace match3::server {

/// Called once, and only with what is durable: the game that was meant, or why it did not work.
using GameAnswer = std::function<void(const Result<GameId, v1::Error>&)>;

/// Makes the games that a studio's backend asks for.
class Orders : Component {
public:
    Orders(Runtime& runtime, LiveGames& games, SignIn& sign_in)
        : Component(runtime), games_(games), sign_in_(sign_in) {}

    void create_game(const v1::CreateGameRequest& request, const GameAnswer& answer);

private:
    LiveGames& games_;
    SignIn& sign_in_;
};

}  // namespace match3::server
