#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/domain/world.hpp"
#include "server/services/known_commits.hpp"

namespace match3::server {

/// Where a job waits its turn. The jobs of one lane become durable in their order, and no lane waits for another.
enum class Lane : std::uint8_t {
    /// With the log of moves. Such a job reads nothing, and writes nothing that another could have locked.
    moves,
    /// What a game in memory writes to its own rows.
    games,
    /// Loading games. A claim also comes after all that was in the lane of games before it.
    claims,
    /// What players, backends and staff ask for.
    requests,
    /// What nobody waits for.
    chores,
};
inline constexpr std::size_t lane_count = 5;

/// Counts the jobs of one lane, from 1 in each epoch.
using JobNumber = std::int64_t;

/// A point in what a node has written about games: a commit of moves, and a job in the lane of games.
struct Mark {
    CommitNumber log = 0;
    JobNumber job = 0;
};

/// Work for the database, and what follows from it.
struct Job {
    /// Runs in a commit's transaction, on whichever thread commits, so it touches nothing that the node changes. The
    /// commit's other jobs run whenever it waits for rows, so it locks what it reads in order to write.
    std::function<void(Database&)> work;
    /// Back on the node's thread, one of these runs: the first once the work is durable, the second if it may or may
    /// not be.
    std::function<void()> done;
    std::function<void()> failed;
    /// Earlier than `done`: the last chance to end a session before the messages that wait for the job go out.
    std::function<void()> before_messages;
    /// Jobs with the same subject run one after another. Two that follow each other are also committed together.
    std::string subject;
};

/// One transaction: a share of what the node has to write, and the messages that wait for it.
struct Commit {
    struct Message {
        ConnectionId connection;
        std::size_t size;
    };

    /// Does the writing, and notes a failure in `error`.
    void run(Database& db);

    /// 0 asks for recovery: the node's last epoch is closed, and this becomes a new one.
    Epoch epoch = 0;
    /// Which of the node's connections is to run it. Only those of writer 0 have a number, moves and messages.
    std::size_t writer = 0;
    CommitNumber number = 0;
    /// Null for a node that has its database to itself.
    const Membership* membership = nullptr;
    KnownCommits* known = nullptr;
    std::int64_t utc_ms = 0;
    std::string log;
    std::vector<Job> jobs;
    /// Their bytes lie end to end in `message_bytes`.
    std::vector<Message> messages;
    std::string message_bytes;
    /// When each of its moves was played.
    std::vector<Time> moves;
    /// The players whose inboxes it has changed.
    std::vector<PlayerId> addressees;
    std::optional<std::string> error;
};

}  // namespace match3::server
