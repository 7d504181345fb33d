#pragma once

#include "server/cluster/peers.hpp"
#include "server/lobby/orders.hpp"
#include "server/play/commands.hpp"
#include "server/play/help_sales.hpp"

namespace match3::server {

/// Takes what is asked of games over HTTP to whichever node has them.
class GameCalls : Component {
public:
    GameCalls(Runtime& runtime, LiveGames& games, Commands& commands, HelpSales& help_sales, Peers& peers)
        : Component(runtime), games_(games), commands_(commands), help_sales_(help_sales), peers_(peers) {}

    void grant_continue(const GameId& id, const v1::GrantContinueRequest& request, const GameAnswer& answer);
    /// Once for each request key, also across a crash.
    void grant_boosters(const GameId& id, const v1::GrantBoostersRequest& request, const GameAnswer& answer);
    /// The caller has made sure that whoever asks may do this.
    void command(const GameId& id, const v1::PeerCommand& command, const GameAnswer& answer);
    /// A page of the unfinished games that nodes have in memory, by their ids. Nothing if a node fails meanwhile.
    void list_live_games(const std::optional<GameId>& after,
                         const std::function<void(const std::optional<v1::ListLiveGamesResponse>&)>& answer);
    /// Does this node's part of those for another.
    void serve(ConnectionId link, const v1::PeerCall& call);

private:
    using Answered = std::function<void(const v1::PeerAnswer&)>;

    /// On whichever node has the game.
    void act(const GameId& id, v1::PeerCall call, const GameAnswer& answer);
    void act_here(const GameId& id, const v1::PeerCall& call, const Answered& answered,
                  std::function<void(const RemoteOwner&)> remote_owner);
    void list_here(const std::optional<GameId>& after, const Answered& answered);
    /// Once all that has been done so far is durable.
    void answer_after_commit(const v1::PeerAnswer& answer, const Answered& answered);

    LiveGames& games_;
    Commands& commands_;
    HelpSales& help_sales_;
    Peers& peers_;
};

}  // namespace match3::server
