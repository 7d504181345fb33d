#pragma once

// What every node has to hear of. They are numbered in the order of their commits.

#include "server/db/database.hpp"
#include "server/domain/nodes.hpp"

namespace match3::server::notices {

void post(Database& db, const Notice& notice);
/// Oldest first.
std::vector<Notice> after(Database& db, std::int64_t number);
/// 0 if there is none.
std::int64_t last(Database& db);
void delete_up_to(Database& db, std::int64_t number);

}  // namespace match3::server::notices
