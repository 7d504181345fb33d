#pragma once

#include <set>

#include "server/domain/modes.hpp"

namespace match3::server {

struct Limits {
    /// For each connection; 0: none. A person makes a move or two a second.
    int messages_per_second = 30;
    /// For each address; 0: none. Many phones share one.
    int requests_per_minute = 60'000;
    int guests_per_minute = 600;
    int account_changes_per_minute = 600;
    /// Each reads a whole replay, and needs no account.
    int shared_games_per_minute = 300;
    /// Tries at a transfer code, which has 60 bits.
    int transfers_per_minute = 20;
    /// Requests for a game, each of which is stored: from one player, who at most retries every few seconds, and from
    /// one address. 0: no limit.
    int starts_per_minute = 60;
    int address_starts_per_minute = 600;
    /// Each takes room in the database until it is abandoned.
    int unfinished_games = 20;
    /// For each game. Every one is sent each move, on the thread that the players share.
    int watchers = 200;
    /// Wrong room codes, for each account; 0: no limit.
    int room_guesses_per_minute = 10;
    /// From one player, in any 24 hours.
    int reports_per_day = 10;
    /// How many of a player's latest blocks the queues respect. With all, a player could avoid every strong opponent.
    int queue_blocks = 5;
    /// No message of the schema is more than six deep.
    int json_depth = 16;
    /// For a connection's first request, and again for its Hello.
    int handshake_seconds = 10;
    /// A client pings every few seconds, but a browser wakes a hidden tab only once a minute. It is also longer than
    /// the 60 s for which proxies keep an idle connection, so that they close first.
    int idle_seconds = 90;
    /// A commit that takes longer is an outage, which stops the clocks. Far longer than a busy disk takes, because
    /// every player then has to reconnect.
    int stall_ms = 3'000;
    /// A longer wait groups more moves in a commit. The swap animation hides it.
    int commit_wait_ms = 5;
    /// The longest that a node among others takes to leave: for a balancer to notice, and to hand its games over.
    int drain_seconds = 20;
    /// How long a game is kept after its end; 0: for ever.
    int keep_games_days = 0;
    /// The same for a game in which nobody moved, and for a guest with nothing to lose who has stayed away.
    int keep_unplayed_days = 7;
    int keep_unused_guests_days = 30;
    /// How long the log of changes keeps a backend's everyday calls; 0: for ever.
    int keep_routine_changes_days = 7;
    /// How long a member of staff stays signed in: a working day.
    int staff_session_hours = 12;
    /// Tries at staff's sign-in from one address. Each login has a limit too.
    int staff_sign_ins_per_minute = 30;
    /// Whether this node has a webhook, whose events are kept until they are delivered.
    bool webhook = false;
    /// Whether games are examined for cheating, which a payout then waits for.
    bool detection = true;
    /// Whether this node counts games for the statistics, so that retention has to wait for that.
    bool counts_games = false;
    /// Whether the feed tells of each new game. Without that, statistics count a game only once it has ended.
    bool feed_starts = false;
    /// How many games a new guest plays before it is on leaderboards.
    int guest_trial_games = 5;
    /// Whether anybody may make an account, and in which modes players may start games. A studio's backend always may.
    bool guests = true;
    std::set<Mode> client_modes = every_mode();
    ModeSettings modes;

    /// A node gives itself up before others do.
    [[nodiscard]] int lease_ms() const { return stall_ms + 2'000; }
};

}  // namespace match3::server
