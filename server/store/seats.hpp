#pragma once

// Who plays in each game, and what came of it for them.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server::seats {

struct NewSeat {
    PlayerId player{};
    /// Of the player's own request, if that made the game.
    std::string_view request_key;
    bool ranked = false;
    /// Before a rated game.
    std::optional<Skill> skill;
};

void add(Database& db, GameNumber game, Seat seat, const NewSeat& added);
std::optional<GameId> find_request(Database& db, const PlayerId& player, std::string_view key);
/// Newest first.
std::vector<GameId> latest_games(Database& db, const PlayerId& player, int count);

void set_result(Database& db, GameNumber game, Seat seat, const SeatResult& result);
void set_rating(Database& db, GameNumber game, Seat seat, const Skill& before, std::int32_t change, int halvings);
/// The ids of those that the result counted for.
void set_leaderboards(Database& db, GameNumber game, Seat seat, const std::vector<std::string>& ids);
/// Has the games that staff hold remember whose account it was.
void keep_identity_in_held_games(Database& db, const Account& account);

}  // namespace match3::server::seats
