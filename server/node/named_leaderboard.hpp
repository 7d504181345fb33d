#pragma once

#include "match3/v1/game.pb.h"
#include "server/storage/store.hpp"

namespace match3::server {

/// Why the id is not that of a named leaderboard, if it is not.
[[nodiscard]] std::optional<v1::Error> check_named_id(std::string_view id);

/// Makes the named leaderboard if it is new. Returns why no game can be made for it now, if none can.
[[nodiscard]] std::optional<v1::Error> open_leaderboard(Store& store, std::string_view id, std::int64_t utc_ms);

}  // namespace match3::server
