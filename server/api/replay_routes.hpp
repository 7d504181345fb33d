#pragma once

// The keys that sign replays, and replays in bulk.

#include "server/api/routes.hpp"

namespace match3::server {

class GuardedRouter;

/// Both ports serve it.
void list_keys(const Services& services, const Reply& reply);

void add_replay_routes(GuardedRouter& router, const Services& services);

}  // namespace match3::server
