#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/anticheat/thresholds.hpp"
#include "server/api/level_reloader.hpp"
#include "server/net/http.hpp"
#include "server/oidc/providers.hpp"

namespace match3::server {

/// The counts are since the process started.
struct DetectionFacts {
    /// Games that ended longer ago than this have been examined.
    std::int64_t lag_ms = 0;
    std::uint64_t examined = 0;
    std::uint64_t unreadable = 0;
    std::map<anticheat::Signal, std::uint64_t> flags;
};

struct WebhookFacts {
    /// The events that the receiver has yet to take, and the time and the cursor of the first.
    std::int64_t waiting = 0;
    std::int64_t oldest_ms = 0;
    std::string oldest_cursor;
    std::string problem;
    /// This process's tries.
    std::uint64_t delivered = 0;
    std::uint64_t failures = 0;
};

/// What only the host can know, for the status and the metrics.
struct HostFacts {
    std::string version;
    std::int64_t started_ms = 0;
    double cpu_seconds = 0;
    std::uint64_t resident_bytes = 0;
    std::uint64_t database_bytes = 0;
    std::uint64_t disk_free_bytes = 0;
    /// 0: never.
    std::int64_t last_backup_ms = 0;
    int max_connections = 0;
    NetworkLimitsHit limits_hit;
    DetectionFacts detection;
    std::string replication_problem;
    std::vector<CertificateFacts> certificates;
    std::optional<WebhookFacts> webhook;
    /// What happened longer ago than this is in the statistics.
    std::int64_t counting_lag_ms = 0;
};

/// What routes work with. It must outlive them.
struct Services {
    World& world;
    Node& node;
    LevelReloader& levels;
    const Keys& keys;
    const Limits& limits;
    /// Runs a job that only reads, away from play and from commits.
    std::function<void(Job)> query;
    std::function<HostFacts()> facts;
    anticheat::Thresholds thresholds;
    /// Runs `work`, which makes a large answer, on a thread for that alone, and then `done` on the node's.
    std::function<void(std::function<void()> work, std::function<void()> done)> aside;
    /// The same on another thread, which hashes one password at a time.
    std::function<void(std::function<void()> work, std::function<void()> done)> aside_for_passwords;
    std::unique_ptr<oidc::Providers> providers = std::make_unique<oidc::Providers>();
};

}  // namespace match3::server
