#pragma once

// Players' reports of each other.

#include "server/db/database.hpp"
#include "server/domain/reports.hpp"

namespace match3::server::reports {

void add(Database& db, const Report& report);

// These three give the newest first.
std::vector<Report> made_by(Database& db, const PlayerId& reporter);
std::vector<Report> about(Database& db, const PlayerId& player, std::int64_t before, int count);
std::vector<Report> open_about(Database& db, const PlayerId& player, int count);
/// Those with the most reporters first.
std::vector<ReportGroup> open_groups(Database& db, std::int64_t skipped, int count);

/// The open ones of this kind, or else all. With a game, only those that name it.
void close(Database& db, const PlayerId& player, const ActionId& decision, std::optional<ReportKind> kind = {},
           const std::optional<GameId>& game = {});
void reopen(Database& db, const PlayerId& player, const ActionId& decision);

/// Of those about the player. Returns true if there may be more.
bool erase_some(Database& db, const PlayerId& player, int count);
/// Returns how many.
int delete_old(Database& db, std::int64_t before_ms, int count);

}  // namespace match3::server::reports
