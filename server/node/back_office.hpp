#pragma once

#include "server/node/lobby.hpp"
#include "server/node/peers.hpp"
#include "server/node/referee.hpp"

namespace match3::server {

/// What may be done to games over HTTP. Each call is answered once, and only with what is durable.
class BackOffice {
public:
    using Outcome = Result<GameId, v1::Error>;
    using Answer = std::function<void(const Outcome&)>;

    BackOffice(World& world, const Limits& limits, const Catalog& catalog, Journal& journal, Games& games,
               Referee& referee, Lobby& lobby, Peers& peers, Counters& counters)
        : world_(world),
          limits_(limits),
          catalog_(catalog),
          journal_(journal),
          games_(games),
          referee_(referee),
          lobby_(lobby),
          peers_(peers),
          counters_(counters) {}

    void create_game(const v1::CreateGameRequest& request, const Answer& answer);
    void grant_continue(const GameId& id, const v1::GrantContinueRequest& request, const Answer& answer);
    /// The caller has made sure that whoever asks may do this.
    void command(const GameId& id, const v1::PeerCommand& command, const Answer& answer);
    /// A page of the unfinished games that nodes have in memory, by their ids. Nothing if a node fails meanwhile.
    void list_live_games(const std::optional<GameId>& after,
                         const std::function<void(const std::optional<v1::ListLiveGamesResponse>&)>& answer);
    /// Does this node's part of the last three for another.
    void serve(ConnectionId link, const v1::PeerCall& call);

private:
    using Answered = std::function<void(const v1::PeerAnswer&)>;

    /// On whichever node has the game.
    void act(const GameId& id, v1::PeerCall call, const Answer& answer);
    void act_here(const GameId& id, const v1::PeerCall& call, const Answered& answered,
                  std::function<void(const Elsewhere&)> elsewhere);
    void list_here(const std::optional<GameId>& after, const Answered& answered);
    /// Once all that has been done so far is durable.
    void answer_after_commit(const v1::PeerAnswer& answer, const Answered& answered);

    World& world_;
    const Limits& limits_;
    const Catalog& catalog_;
    Journal& journal_;
    Games& games_;
    Referee& referee_;
    Lobby& lobby_;
    Peers& peers_;
    Counters& counters_;
};

}  // namespace match3::server
