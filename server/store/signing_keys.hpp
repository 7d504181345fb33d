#pragma once

// The keys that sign replays, or once did.

#include "match3/replay/crypto.hpp"
#include "server/db/database.hpp"

namespace match3::server {

struct StoredKey {
    std::int64_t number = 0;
    /// It has one of these two.
    std::optional<Bytes<32>> secret;
    std::optional<PublicKey> public_key;
    /// The secret, encrypted, or empty.
    std::string wrapped;
    std::int64_t created_ms = 0;
    std::optional<std::int64_t> revoked_ms;
};

namespace signing_keys {

/// Newest first.
std::vector<StoredKey> all(Database& db);
std::optional<StoredKey> newest(Database& db);

void add_plain(Database& db, const Bytes<32>& secret, std::int64_t utc_ms);
void add_wrapped(Database& db, const PublicKey& key, std::string_view wrapped, std::int64_t utc_ms);
/// Leaves only its public half.
void erase_secret(Database& db, std::int64_t number, const PublicKey& key);
void mark_revoked(Database& db, std::int64_t number, std::int64_t utc_ms);

}  // namespace signing_keys
}  // namespace match3::server
