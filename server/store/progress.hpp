#pragma once

// The campaign levels that each player has won.

#include "server/db/database.hpp"
#include "server/domain/records.hpp"

namespace match3::server::progress {

/// All that decides which levels a player may play.
struct Record {
    std::vector<std::pair<std::string, Best>> won;
    /// Of all wins.
    std::uint32_t stars = 0;
    /// The level and the gate of each former link that still holds for the player.
    std::vector<std::pair<std::string, std::uint32_t>> former_gates;
};

struct Totals {
    std::uint32_t levels = 0;
    std::uint32_t stars = 0;
};

Progress of(Database& db, const PlayerId& player);
/// Nothing unless they have won the level.
std::optional<std::uint32_t> stars_on(Database& db, const PlayerId& player, std::string_view level);
Totals totals(Database& db, const PlayerId& player);
/// Unless `level` is empty, it has only the wins on that and on `previous`, and the links to `level`.
Record record(Database& db, const PlayerId& player, std::string_view level, std::string_view previous);
/// Whether anybody has won any.
bool any(Database& db);
/// Does nothing for a deleted account.
void add_win(Database& db, const PlayerId& player, std::string_view level, const SeatResult& result,
             std::int64_t utc_ms);
/// At most `count` levels. Returns true if there may be more.
bool erase_some(Database& db, const PlayerId& player, int count);

}  // namespace match3::server::progress
