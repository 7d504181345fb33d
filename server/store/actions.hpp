#pragma once

// The log of what staff decide. Rows are kept for ever.

#include "server/db/database.hpp"
#include "server/domain/actions.hpp"

namespace match3::server::actions {

std::optional<StaffAction> find(Database& db, const ActionId& id);
std::optional<StaffAction> find(Database& db, std::int64_t number);
std::optional<StaffAction> find_by_key(Database& db, std::string_view request_key);
/// The latest that has not been undone.
std::optional<StaffAction> standing(Database& db, ActionKind kind, const Bytes<16>& subject);
/// Newest first.
std::vector<StaffAction> list(Database& db, const ActionFilter& filter, int count);

/// Returns its number. An undoing marks its decision.
std::int64_t add(Database& db, const StaffAction& action, std::string_view request_key);
/// The decision no longer stands, since another has taken its place.
void replace(Database& db, const ActionId& decision, const ActionId& by);

}  // namespace match3::server::actions
