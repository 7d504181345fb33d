#pragma once

#include "server/node/counters.hpp"
#include "server/node/games.hpp"
#include "server/node/peers.hpp"

namespace match3::server {

/// Signs players in, and gives them games with one seat.
class Lobby {
public:
    Lobby(World& world, const Limits& limits, const Catalog& catalog, Journal& journal, Sessions& sessions,
          Games& games, Peers& peers, Counters& counters)
        : world_(world),
          limits_(limits),
          catalog_(catalog),
          journal_(journal),
          sessions_(sessions),
          games_(games),
          peers_(peers),
          counters_(counters) {}

    void hello(Session& session, const v1::Hello& hello);
    /// For a mode with one seat.
    void start_game(Session& session, const v1::StartGame& request);
    /// Tells the player, if they are connected here, of the races and duels that a backend has waiting for them.
    void invite(const PlayerId& player);

private:
    struct SignIn {
        std::optional<Account> account;
        std::vector<GameListing> unfinished;
        /// The token's account has gone to another device.
        bool moved = false;
    };

    void welcome(Session& session, const SignIn& found);
    void send_invitations(Session& session, const std::vector<GameListing>& unfinished);

    World& world_;
    const Limits& limits_;
    const Catalog& catalog_;
    Journal& journal_;
    Sessions& sessions_;
    Games& games_;
    Peers& peers_;
    Counters& counters_;
};

}  // namespace match3::server
