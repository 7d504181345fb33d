#pragma once

// What a player is shown, or is told, because of their arms in experiments.

#include "match3/v1/api.pb.h"
#include "server/api/call.hpp"
#include "server/domain/experiments.hpp"

namespace match3::server {

/// For a route that anybody may call: the levels as they are for the token's player, or without one, the game's own.
/// It reads nothing unless an experiment tests a level.
[[nodiscard]] Catalog levels_seen_by(Database& db, const Catalog& catalog, const Caller& caller);

void write_participant(const Participant& joined, v1::PlayerArm& out);

}  // namespace match3::server
