#pragma once

// Joining a tournament or a league, and beginning the games that count for it. The player is locked.

#include "server/domain/competitions.hpp"
#include "server/services/game_factory.hpp"

namespace match3::server {

/// Takes the cost, and puts the player in a group. Returns why not, unless they are in it already.
[[nodiscard]] std::optional<v1::Error> join_competition(Database& db, const Catalog& catalog, const Account& player,
                                                        const CompetitionId& id, std::int64_t utc_ms);

/// The tier that the player would join. Nothing while their last run of the league has not been paid out.
[[nodiscard]] std::optional<std::int64_t> tier_to_join(Database& db, const PlayerId& player, const Competition& league);

/// A try that the player may begin.
struct PlannedTry {
    Catalog::Entry level;
    bool bought_help = false;
};

/// For a request that names a competition.
[[nodiscard]] Result<PlannedTry, CreateError> plan_try(Database& db, const GameRequest& request, std::int64_t utc_ms);
void begin_try(Database& db, const GameRequest& request, GameNumber game);

/// Makes a ranked game a try at each competition of the player's that counts its mode. It costs those who have joined
/// none no statement.
void enter_ordinary_game(Database& db, const Account& player, const Opening& opening, GameNumber game,
                         std::int64_t utc_ms);

}  // namespace match3::server
