#pragma once

#include <functional>

#include "match3/game_folder/economy.hpp"
#include "section.hpp"
#include "shared_core/competitions/terms.hpp"

namespace match3 {

/// Gives the id of the level that a value names.
using LevelReader = std::function<std::string(const toml::node&)>;

/// Reads [tournaments], [leagues] and [seasons].
void read_competitions(Section& top, const LevelReader& as_level, Economy& economy, GameFolder& game);

/// What can be told only once the levels have been read.
/// With `levels_replaced`, a server's own folder of levels may be the cause, and the series is then only left out.
void check_competition_levels(GameFolder& game, bool levels_replaced, Findings& findings);

/// Reads the keys that say when a series runs. `every` is what holds if the table does not say.
[[nodiscard]] Schedule read_schedule(Section& table, const toml::table& keys, std::optional<CalendarPeriod> every);

}  // namespace match3
