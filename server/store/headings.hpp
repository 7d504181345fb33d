#pragma once

// What is shown of a leaderboard above its entries, and in lists. One query reads it for many leaderboards.

#include "server/db/database.hpp"
#include "server/domain/leaderboard.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

struct Heading {
    Leaderboard board;
    /// How many entries it lists.
    std::int64_t players = 0;
    /// The entry of the player who was named, with its rank but with no name.
    std::optional<LeaderboardEntry> mine;
};

/// Only stored leaderboards have one.
namespace headings {

std::optional<Heading> find(Database& db, std::string_view id, const std::optional<PlayerId>& player = {});
/// Of every level, in no order.
std::vector<Heading> of_levels(Database& db, const PlayerId& player);
// These two give those that the player has an entry on, the latest entry first.
std::vector<Heading> of(Database& db, const PlayerId& player);
std::vector<Heading> latest_named(Database& db, const PlayerId& player, int count);
/// Newest first, of those whose ids begin with `prefix` and whose numbers are below `before`.
std::vector<Heading> list(Database& db, std::string_view prefix, std::int64_t before, int count);

}  // namespace headings
}  // namespace match3::server
