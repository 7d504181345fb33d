#pragma once

// Each player's skill in each rated mode.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server::ratings {

/// As it is at this time, which is less certain than after their last game.
PlayerSkill of(Database& db, const PlayerId& player, Mode mode, std::int64_t utc_ms);
/// After one more game.
void put(Database& db, const PlayerId& player, Mode mode, const Skill& skill, std::int64_t utc_ms);
void set_easy_wins(Database& db, const PlayerId& player, Mode mode, std::int64_t count, std::int64_t utc_ms);
/// Adds to the points and to the number of games, or takes from them.
void adjust(Database& db, const PlayerId& player, Mode mode, std::int32_t points, int games);
void erase(Database& db, const PlayerId& player);

}  // namespace match3::server::ratings
