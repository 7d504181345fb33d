#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

#include "server/runtime/commit.hpp"

namespace match3::server {

/// Lets one thread beside the node's write through the node's commits, and wait for them.
class AsideCommits {
public:
    /// `hand_over` is to have the node run the job, or else call the job's `failed`.
    explicit AsideCommits(std::function<void(Job)> hand_over) : hand_over_(std::move(hand_over)) {}

    /// Returns true once the work is durable. After a stop, the work may outlast the thread.
    bool commit(std::function<void(Database&)> work, const std::stop_token& stop) {
        const auto answer = [this](bool durable) {
            return [this, durable] {
                const std::lock_guard lock(mutex_);
                durable_ = durable;
                answered_.notify_one();
            };
        };
        hand_over_({std::move(work), answer(true), answer(false)});
        std::unique_lock lock(mutex_);
        answered_.wait(lock, stop, [this] { return durable_.has_value(); });
        return std::exchange(durable_, std::nullopt).value_or(false);
    }

    void pause(std::chrono::steady_clock::duration time, const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        answered_.wait_for(lock, stop, time, [] { return false; });
    }

private:
    std::function<void(Job)> hand_over_;
    std::mutex mutex_;
    std::condition_variable_any answered_;
    std::optional<bool> durable_;
};

}  // namespace match3::server
