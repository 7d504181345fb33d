#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "server/api/services.hpp"
#include "server/app/aside_commits.hpp"
#include "server/app/storage.hpp"

namespace match3::server {

/// A thread of low priority that examines finished games, one batch at a time, on a connection of its own.
class Detector {
public:
    /// `commit` is called on that thread. It is to have the node run the job, or else call the job's `failed`.
    Detector(const Settings& settings, const Storage& storage, std::function<void(Job)> commit);

    [[nodiscard]] DetectionFacts facts() const;

    /// Of several nodes, one at a time examines games.
    std::atomic<bool> on_duty = false;

private:
    void run(const std::stop_token& stop);
    /// Returns true if more games wait.
    bool examine_next(const std::stop_token& stop);

    const Settings& settings_;
    std::unique_ptr<Database> database_;
    AsideCommits commits_;
    mutable std::mutex mutex_;
    DetectionFacts facts_;
    /// All games that ended before this have been examined.
    std::int64_t reached_ms_;
    std::jthread thread_;
};

}  // namespace match3::server
