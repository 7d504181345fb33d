#pragma once

#include <mutex>
#include <thread>

#include "server/api/services.hpp"
#include "server/app/aside_commits.hpp"
#include "server/app/storage.hpp"
#include "server/fetch/fetch.hpp"
#include "server/store/webhook.hpp"

namespace match3::server {

/// A thread that posts the feed's events to the studio's URL, one at a time, and reads them on a connection of its own.
/// Every node has one, and the one whose epoch is named in the database sends. The others only watch.
class WebhookSender {
public:
    /// `commit` is called on that thread. It is to have the node run the job, or else call the job's `failed`.
    WebhookSender(const Settings& settings, const Storage& storage, const Keys& keys, std::function<void(Job)> commit);

    /// On the node's thread, at least once a second. Nothing is sent for a node that has stopped calling.
    void follow(Node& node);

    [[nodiscard]] WebhookFacts facts() const;

private:
    using Clock = std::chrono::steady_clock;

    struct Duty {
        Epoch epoch = 0;
        Catalog catalog;
        Clock::time_point until;
    };

    struct Failure {
        std::string cause;
        /// What the receiver asked for with Retry-After.
        std::chrono::seconds wait{};
    };

    /// The failures since the last success, which were all at this position.
    struct Backoff {
        std::int64_t position = -1;
        std::chrono::seconds wait{};
        Clock::time_point next_try;
    };

    void run(const std::stop_token& stop);
    /// Returns how long to wait until the next.
    Clock::duration take_turn(const std::stop_token& stop);
    [[nodiscard]] std::optional<Duty> duty() const;
    WebhookState look();
    /// Returns true if it has come further.
    bool send_some(const Duty& own, const WebhookState& state, const std::stop_token& stop);
    std::optional<Failure> post(const WebhookMessage& message, const std::stop_token& stop);
    void back_off(std::int64_t position, const Failure& failure);

    const Settings& settings_;
    const Keys& keys_;
    std::unique_ptr<Database> database_;
    AsideCommits commits_;
    Fetcher fetcher_;
    Backoff backoff_;
    mutable std::mutex mutex_;
    std::optional<Duty> duty_;
    WebhookFacts facts_;
    std::jthread thread_;
};

}  // namespace match3::server
