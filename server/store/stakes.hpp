#pragma once

// What games' rows say of their players' wallets.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

/// A game that has to do with its one player's wallet.
struct StakedGame {
    GameNumber number = 0;
    GameId id{};
    std::string level;
    PlayerId player{};
    /// The schema's Stakes.
    std::string stakes;
};

namespace staked_games {

/// Nothing for a game that has no stakes.
std::optional<StakedGame> find(Database& db, GameNumber number);
void set_help_paid(Database& db, GameNumber number, std::size_t count);

}  // namespace staked_games
}  // namespace match3::server
