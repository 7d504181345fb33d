#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/domain/world.hpp"
#include "server/services/recovery.hpp"

namespace match3::server {

/// Work for the database, and what follows from it.
struct Job {
    /// Runs in the commit's transaction, on whichever thread commits, so it touches nothing that the node changes.
    std::function<void(Database&)> work;
    /// Optional. Back on the node's thread, one of these runs: the first once the work is durable, the second if
    /// it may or may not be.
    std::function<void()> done;
    std::function<void()> failed;
    /// Optional, and earlier than `done`: the last chance to end a session before the commit's messages go out.
    std::function<void()> before_messages;
};

/// One transaction: all that the node wrote since the last, and the messages that wait for it.
struct Commit {
    struct Message {
        ConnectionId connection;
        std::size_t size;
    };

    /// Does the writing, and notes a failure in `error`.
    void run(Database& db);

    /// 0 asks for recovery: the node's last epoch is closed, and this becomes a new one.
    Epoch epoch = 0;
    CommitNumber number = 0;
    /// Null for a node that has its database to itself.
    const Membership* membership = nullptr;
    std::int64_t utc_ms = 0;
    std::string log;
    std::vector<Job> jobs;
    /// Their bytes lie end to end in `message_bytes`.
    std::vector<Message> messages;
    std::string message_bytes;
    /// When each of its moves was played.
    std::vector<Time> moves;
    std::optional<std::string> error;
};

}  // namespace match3::server
