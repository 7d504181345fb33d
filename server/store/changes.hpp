#pragma once

// The log of every change that is made through the admin API.

#include "server/db/database.hpp"
#include "server/domain/staff.hpp"

namespace match3::server::changes {

/// Of the first three, only the first that is set counts.
struct Filter {
    std::string actor;
    std::optional<Bytes<16>> subject;
    bool routine = false;
    std::int64_t before = INT64_MAX;
};

void add(Database& db, const AdminChange& change);
/// The same, at the cost of a round trip. Returns its number.
std::int64_t add_numbered(Database& db, const AdminChange& change);
// For a line that was added unconfirmed, and has its number.
void confirm(Database& db, const AdminChange& change);
void withdraw(Database& db, const AdminChange& change);

/// Newest first.
std::vector<AdminChange> list(Database& db, const Filter& filter, int count);
/// Returns how many it has deleted.
int delete_routine(Database& db, std::int64_t before_ms, int count);

}  // namespace match3::server::changes
