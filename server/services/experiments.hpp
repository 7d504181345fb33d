#pragma once

// Running the game's experiments. An arm needs no storage, since it follows from the player's id. What is stored is
// which experiments there have been, and one row for each player who has joined one.
//
// Only `require_same_splits` reads rows, so nothing else costs a round trip.

#include "server/db/database.hpp"
#include "server/domain/ledger.hpp"
#include "server/services/catalog.hpp"

namespace match3::server {

struct GameRequest;

/// Notes which experiments run, and so which have ended. It must run whenever a node takes a catalog.
void adopt_experiments(Database& db, const Catalog& catalog, std::int64_t utc_ms);

/// Throws a `FileProblem` if the game would move a player to another arm of an experiment that they have joined, or
/// give its figures another meaning. It connects only for a game with experiments, and may be given no database.
void require_same_splits(const Catalog& catalog, const std::function<std::shared_ptr<Database>()>& connect);

/// The levels from which the game is to be made: the player's own, unless its score is compared across arms.
[[nodiscard]] Catalog levels_for(Catalog catalog, const GameRequest& request);

/// A player who connects joins each experiment that is not on a level, before they can see what it changes.
void join_on_arrival(Database& db, const Catalog& catalog, const PlayerId& player, std::int64_t utc_ms);
/// For a game that has passed its checks, before anything is paid for it. Its players are locked.
void join_with_game(Database& db, const Catalog& catalog, const GameRequest& request, std::string_view level,
                    std::int64_t utc_ms);
/// For the same game, once it has its number.
void note_first_try(Database& db, const Catalog& catalog, const GameRequest& request, std::string_view level,
                    GameNumber game, std::int64_t utc_ms);

void note_spending(Database& db, const PlayerId& player, std::span<const LedgerEntry> entries);

}  // namespace match3::server
