#pragma once

#include "match3/v1/admin.pb.h"
#include "server/node/referee.hpp"

namespace match3::server {

/// What a studio's backend may do to games. Each call is answered once, and only with what is durable.
class BackOffice {
public:
    using Outcome = Result<GameListing, v1::Error>;
    using Answer = std::function<void(const Outcome&)>;

    BackOffice(World& world, const Limits& limits, const Catalog& catalog, Journal& journal, Games& games,
               Referee& referee, Counters& counters)
        : world_(world),
          limits_(limits),
          catalog_(catalog),
          journal_(journal),
          games_(games),
          referee_(referee),
          counters_(counters) {}

    void create_game(const v1::CreateGameRequest& request, const Answer& answer);
    void grant_continue(const GameId& id, const v1::GrantContinueRequest& request, const Answer& answer);

private:
    World& world_;
    const Limits& limits_;
    const Catalog& catalog_;
    Journal& journal_;
    Games& games_;
    Referee& referee_;
    Counters& counters_;
};

}  // namespace match3::server
