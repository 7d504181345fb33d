#pragma once

// Who has joined each experiment, and what they did then. No write here reads a row, and each needs the player's lock.

#include "server/db/database.hpp"
#include "server/domain/experiments.hpp"
#include "server/domain/records.hpp"

namespace match3::server::participants {

struct Joining {
    std::string_view experiment;
    std::string_view arm;
    std::int64_t utc_ms = 0;
    std::int64_t until_ms = 0;
    bool tests_level = false;
};

/// Unless they have joined, or are deleted.
void join(Database& db, const PlayerId& player, const Joining& joining);
/// Unless they have had one.
void begin_first_try(Database& db, const PlayerId& player, std::string_view experiment, GameNumber game,
                     std::int64_t settles_ms);
/// The game never ended, so the next one is the first try in its place.
void forget_first_try(Database& db, GameNumber game);
/// In each experiment that they had joined by the earlier time.
void note_return(Database& db, const PlayerId& player, std::int64_t joined_by_ms, std::int64_t utc_ms);

struct FinishedGame {
    GameNumber number = 0;
    std::int64_t created_ms = 0;
    bool in_campaign = false;
    bool won = false;
};
/// Adds it to the player's figures, or with a `sign` of -1 takes it out.
void count_game(Database& db, const PlayerId& player, const FinishedGame& game, int sign);
/// An amount below 0 was given back.
void add_spending(Database& db, const PlayerId& player, std::string_view item, std::int64_t amount,
                  std::int64_t utc_ms);

void erase(Database& db, const PlayerId& player);
/// In the order of their joining.
std::vector<Participant> of(Database& db, const PlayerId& player);

/// Players of one arm who have the same figures. Test accounts are in none.
struct Group {
    std::string arm;
    std::int64_t players = 0;
    /// They have been followed for all of the experiment's days.
    bool followed = false;
    bool first_try_settled = false;
    std::int64_t tries = 0;
    std::int64_t wins = 0;
    std::int64_t games = 0;
    bool came_back = false;
};
/// `followed_until_ms` is the present, or the experiment's end.
std::vector<Group> groups(Database& db, std::string_view experiment, std::int64_t followed_until_ms,
                          std::int64_t utc_ms);

struct SpendingGroup {
    std::string arm;
    std::int64_t players = 0;
    bool followed = false;
    std::string item;
    std::int64_t amount = 0;
};
std::vector<SpendingGroup> spending(Database& db, std::string_view experiment, std::int64_t followed_until_ms);

}  // namespace match3::server::participants
