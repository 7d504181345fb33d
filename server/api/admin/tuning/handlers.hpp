#pragma once

// The routes of tuning.proto.

#include "server/api/call.hpp"

namespace match3::server::admin_api {

Answer list_experiments(const Call& call);
Answer report_experiment(const Call& call);
Answer list_player_arms(const Call& call);

Answer estimate_move_limits(const Call& call);
Answer list_level_results(const Call& call);

}  // namespace match3::server::admin_api
