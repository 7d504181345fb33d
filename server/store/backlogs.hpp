#pragma once

// Which players have rows that do not yet follow from a ban, a void, a deletion or the like. Lock the player first.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

/// How far each kind of work has come, if there is any of it.
struct Backlog {
    /// A leaderboard's number.
    std::optional<std::int64_t> relist_after;
    std::optional<GameNumber> retally_after;
};

namespace backlogs {

std::optional<Backlog> find(Database& db, const PlayerId& player);
/// Anybody who has one.
std::optional<PlayerId> first(Database& db);
/// Those who have one, of the player with this id or the players of the game with this id.
std::vector<PlayerId> concerning(Database& db, const Bytes<16>& subject);

/// Leaves alone a kind of work of which it says nothing.
void add(Database& db, const PlayerId& player, const Backlog& work);
void remove(Database& db, const PlayerId& player);

// A tally that is under way starts afresh if it would miss this game.
void note_result(Database& db, const PlayerId& player, GameNumber game);
void note_deletion(Database& db, const PlayerId& player, GameNumber game);

}  // namespace backlogs
}  // namespace match3::server
