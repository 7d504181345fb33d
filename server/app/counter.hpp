#pragma once

#include <atomic>
#include <thread>

#include "server/app/aside_commits.hpp"
#include "server/app/storage.hpp"

namespace match3::server {

/// A thread of low priority that counts games for the statistics, one batch at a time, on a connection of its own.
class Counter {
public:
    /// `commit` is called on that thread. It is to have the node run the job, or else call the job's `failed`.
    Counter(const Storage& storage, std::function<void(Job)> commit);

    /// What happened longer ago than this has been counted. 0 on a node that does not count.
    [[nodiscard]] std::int64_t lag_ms() const;

    /// Of several nodes, one at a time counts. If two did, each batch would still be stored once.
    std::atomic<bool> on_duty = false;

private:
    struct Desk;

    void run(const std::stop_token& stop);
    /// Returns true if more waits.
    bool count_next(Desk& desk, const std::stop_token& stop);

    const Storage& storage_;
    AsideCommits commits_;
    std::atomic<std::int64_t> reached_ms_;
    std::jthread thread_;
};

}  // namespace match3::server
