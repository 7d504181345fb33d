#pragma once

// The pieces of published files, by their SHA-256. Each function takes one round trip at most, however many it is
// given.

#include <map>
#include <span>

#include "match3/replay/crypto.hpp"
#include "server/db/database.hpp"

namespace match3::server::parts {

/// One that is there already stays as it is.
void add(Database& db, const Hash& hash, std::string_view bytes, std::int64_t utc_ms);

// These two leave out those that are not stored.
std::map<Hash, std::size_t> sizes(Database& db, std::span<const Hash> hashes);
std::map<Hash, std::string> read(Database& db, std::span<const Hash> hashes);

/// With their sizes.
std::map<Hash, std::size_t> stored_before(Database& db, std::int64_t utc_ms);
void erase(Database& db, const Hash& hash);

}  // namespace match3::server::parts
