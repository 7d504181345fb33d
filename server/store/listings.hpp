#pragma once

// Games as people see them, with their seats. Lists have the newest first.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server::listings {

std::optional<GameListing> find(Database& db, const GameId& id);
std::optional<GameListing> find(Database& db, GameNumber number);
/// Those that this release can play.
std::vector<GameListing> unfinished(Database& db, const PlayerId& player);
/// The same for a token's player, so that a sign-in need not wait to learn who that is.
std::vector<GameListing> unfinished(Database& db, const Hash& token_hash);
std::vector<GameListing> before(Database& db, const PlayerId& player, const std::optional<GameId>& game, int count,
                                Audience audience);

}  // namespace match3::server::listings
