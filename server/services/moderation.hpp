#pragma once

// What each of staff's decisions does. One may leave its players a backlog.

#include "server/db/database.hpp"
#include "server/domain/actions.hpp"

namespace match3::server {

/// Does it, logs it and tells the feed. If it stands already, or the key is known, it returns that earlier one. A ban
/// replaces one that has other terms.
Result<StaffAction, ActionRefusal> take_action(Database& db, ActionKind kind, const Bytes<16>& subject,
                                               const ActionNote& note, std::string_view request_key,
                                               const BanTerms& ban = {});

/// Only logs it and tells the feed.
void log_version_action(Database& db, ActionKind kind, std::uint32_t version, const ActionNote& note);

/// Returns the undoing, which is the earlier one if there was one.
StaffAction undo_action(Database& db, const StaffAction& decision, const ActionNote& note);

/// Lifts the player's ban if its end has come. `id` is for the line in the log.
void end_ban(Database& db, const PlayerId& player, const ActionId& id, std::int64_t utc_ms);

}  // namespace match3::server
