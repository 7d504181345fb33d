#pragma once

// Players' names: which they may have, and what staff do about them.

#include "match3/names/names.hpp"
#include "server/db/database.hpp"
#include "server/domain/actions.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

/// Numbered as in the schema's NameProblem.
enum class NameObjection : std::uint8_t { offensive = 5, reserved, cleared };

/// There is none to the name that the player has, whenever they got it.
std::optional<NameObjection> objection_to_name(Database& db, const NameFilter& filter, const Account& player,
                                               std::string_view name);

// The player is locked for these two.

/// Takes the name away, and bars it and its like for everybody.
void clear_name(Database& db, const PlayerId& player, const ActionId& decision);
/// Lifts the bar, and gives the name back unless the player has chosen another.
void restore_name(Database& db, const PlayerId& player, const ActionId& decision);

/// Lets a search find a part of up to `count` names that release 0.1 stored. Returns how many.
int index_old_names(Database& db, int count);

}  // namespace match3::server
