#pragma once

// How the routes for players and those for a backend both show identities, and answer a link that was refused.

#include "match3/v1/sign_in.pb.h"
#include "server/api/subjects.hpp"
#include "server/services/linking.hpp"

namespace match3::server {

[[nodiscard]] Result<Keep, v1::Error> read_keep(v1::Keep keep);
[[nodiscard]] Response show_refusal(Database& db, const LinkRefusal& refusal);
[[nodiscard]] v1::Error backend_only_error();
void write_identity(const PlayerIdentity& identity, v1::Identity& out);

}  // namespace match3::server
