#pragma once

// The server's own keys. Of each purpose, the newest is in use.

#include "server/db/database.hpp"

namespace match3::server::secrets {

/// Newest first.
std::vector<Bytes<32>> of(Database& db, std::string_view purpose);
void add(Database& db, std::string_view purpose, const Bytes<32>& secret, std::int64_t utc_ms);

}  // namespace match3::server::secrets
