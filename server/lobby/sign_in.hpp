#pragma once

#include "server/runtime/runtime.hpp"

namespace match3::server {

/// Answers a connection's Hello, and tells its player of the games that wait for them.
class SignIn : Component {
public:
    explicit SignIn(Runtime& runtime) : Component(runtime) {}

    /// Called before the player is welcomed.
    std::function<void(const Session&)> on_signed_in;

    void hello(Session& session, const v1::Hello& hello);
    /// Tells the player, if they are connected here, of the races and duels that a backend has waiting for them.
    void invite(const PlayerId& player);

private:
    struct Found {
        std::optional<Account> account;
        std::vector<GameListing> unfinished;
        /// The token's account has gone to another device.
        bool moved = false;
    };

    void welcome(Session& session, const Found& found);
    void send_invitations(Session& session, const std::vector<GameListing>& unfinished);
};

}  // namespace match3::server
