#pragma once

#include "server/cluster/game_calls.hpp"
#include "server/cluster/gateway.hpp"
#include "server/cluster/inbox_bell.hpp"
#include "server/cluster/lease_renewal.hpp"
#include "server/cluster/presence.hpp"
#include "server/cluster/remote_sessions.hpp"
#include "server/lobby/account_changes.hpp"
#include "server/lobby/start_limiter.hpp"
#include "server/lobby/starts.hpp"
#include "server/node/backlog_job.hpp"
#include "server/node/ban_job.hpp"
#include "server/node/competition_job.hpp"
#include "server/node/feed_job.hpp"
#include "server/node/retention_job.hpp"

namespace match3::server {

/// All that a node is made of. A part uses only those above it, and calls back to others through its `on_` members.
struct Parts {
    Runtime& runtime;
    const Keys& keys;

    LiveGames games{runtime, keys};
    StandingsBroadcaster standings{runtime};
    Clocks clocks{runtime, standings};
    ReadyCheck ready_check{runtime, games, clocks, standings};
    Referee referee{runtime, games, clocks, ready_check, standings};
    Seating seating{runtime, games, clocks, ready_check, referee, standings};
    Commands commands{runtime, clocks, ready_check, referee};
    HelpSales help_sales{runtime, games, clocks, referee};

    SignIn sign_in{runtime};
    StartLimiter start_limiter{runtime};
    Matchmaker matchmaker{runtime, games};
    Starts starts{runtime, games, matchmaker, standings};
    Queues queues{runtime, matchmaker};
    Rooms rooms{runtime, matchmaker};
    Orders orders{runtime, games, sign_in};
    AccountChanges account_changes{runtime, games, matchmaker, rooms, standings};

    Peers peers{runtime};
    Gateway gateway{runtime, seating, peers};
    RemoteSessions remote_sessions{runtime, games, referee, peers};
    GameCalls game_calls{runtime, games, commands, help_sales, peers};
    InboxBell inbox_bell{runtime, peers};
    Presence presence{runtime, peers};
    Drain drain{runtime, games, referee};
    LeaseRenewal lease_renewal{runtime, games, peers, drain, queues, rooms};

    BacklogJob backlogs{runtime};
    BanJob bans{runtime};
    CompetitionJob competitions{runtime};
    FeedJob feed{runtime};
    RetentionJob retention{runtime};
};

}  // namespace match3::server
