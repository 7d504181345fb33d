#pragma once

#include <deque>

#include "server/app/storage.hpp"
#include "server/app/worker.hpp"
#include "server/runtime/commit.hpp"

namespace match3::server {

/// Has a function called on the node's thread. Any thread may call it.
using Post = std::function<void(std::function<void()>)>;

/// A thread and a connection for each of the node's writers.
class Writers {
public:
    using Ended = std::function<void(std::unique_ptr<Commit>)>;

    /// `ended` is called on the node's thread.
    Writers(const Storage& storage, std::chrono::milliseconds stall, Post post, Ended ended);

    void start(std::unique_ptr<Commit> commit);
    /// On the caller's thread, while the commit's writer has no other.
    void run_now(Commit& commit);

private:
    struct Writer {
        Writer(std::unique_ptr<Database> own, const char* name) : database(std::move(own)), thread(name) {}

        std::unique_ptr<Database> database;
        std::unique_ptr<Commit> commit;
        Worker thread;
    };

    Post post_;
    Ended ended_;
    std::deque<Writer> writers_;
};

}  // namespace match3::server
