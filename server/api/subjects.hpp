#pragma once

// What the routes for players and those for staff both read and show.

#include "match3/v1/api.pb.h"
#include "server/api/call.hpp"
#include "server/domain/reports.hpp"

namespace match3::server {

inline constexpr int games_per_page = 50;

/// The file, or why the game has none.
[[nodiscard]] Response replay_of(Database& db, const GameListing& game);
[[nodiscard]] v1::ListKeysResponse list_of_keys(const std::vector<ListedKey>& keys);
void write_mode_rating(Mode mode, const PlayerSkill& skill, v1::ModeRating& out);
/// The name in a `SetNameRequest`.
[[nodiscard]] Result<std::string, v1::Error> read_name(const Request& request);
/// Why the player cannot choose it, if they cannot.
[[nodiscard]] std::optional<v1::Error> check_name(Database& db, const Catalog& catalog, const Account& player,
                                                  std::string_view name);
/// As its reporter may see it.
void write_report(const Report& report, v1::Report& out);

}  // namespace match3::server
