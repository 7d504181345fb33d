#pragma once

#include <functional>
#include <string>

#include "server/api/router.hpp"
#include "server/node/node.hpp"

namespace match3::server {

/// What routes work with. It must outlive them.
struct Services {
    World& world;
    Node& node;
    const Catalog& catalog;
    const Keys& keys;
    const Limits& limits;
    /// Runs a job that only reads, away from play and from commits.
    std::function<void(Job)> query;
};

/// /api/v1/, /healthz and /readyz.
void add_public_routes(Router& router, const Services& services);

/// /admin/v1/, behind the token, and /metrics.
void add_admin_routes(Router& router, const Services& services, const std::string& token, const std::string& version);

/// In Prometheus's text format.
[[nodiscard]] std::string metrics_text(const Node& node);

}  // namespace match3::server
