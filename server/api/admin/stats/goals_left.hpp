#pragma once

#include <string_view>

#include "match3/v1/admin.pb.h"

namespace match3::server::admin_api {

/// Fills in `goals_left` for each seat whose result is not a win. A replay that cannot be played again gives none.
void write_goals_left(std::string_view replay, v1::Game& game);

}  // namespace match3::server::admin_api
