#pragma once

// The handlers of the statistics' routes, by their files.

#include "server/api/call.hpp"

namespace match3::server::admin_api {

// levels.cpp
Answer list_level_stats(const Call& call);
Answer level_stats_as_csv(const Call& call);

// level.cpp
Answer get_level_stats(const Call& call);

// days.cpp
Answer list_daily_stats(const Call& call);
Answer daily_stats_as_csv(const Call& call);

}  // namespace match3::server::admin_api
