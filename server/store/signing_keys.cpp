#include "server/store/signing_keys.hpp"

#include "server/store/secrets.hpp"

namespace match3::server::signing_keys {
namespace {

#define SELECT_KEYS                                                                 \
    "SELECT number, secret, public_key, wrapped, created_ms, revoked_ms FROM keys " \
    "WHERE purpose = 'replay' ORDER BY number DESC"

constexpr Bytes<32> no_secret{};

StoredKey read_key(const Row& row) {
    const auto public_key = row.maybe<PublicKey>("public_key");
    return {row.integer("number"),
            public_key ? std::nullopt : std::optional(row.as<Bytes<32>>("secret")),
            public_key,
            row.text("wrapped"),
            row.integer("created_ms"),
            row.maybe<std::int64_t>("revoked_ms")};
}

}  // namespace

std::vector<StoredKey> all(Database& db) {
    return db.all(SELECT_KEYS, {}, read_key);
}

std::optional<StoredKey> newest(Database& db) {
    return db.one(SELECT_KEYS " LIMIT 1", {}, read_key);
}

void add_plain(Database& db, const Bytes<32>& secret, std::int64_t utc_ms) {
    secrets::add(db, "replay", secret, utc_ms);
}

void add_wrapped(Database& db, const PublicKey& key, std::string_view wrapped, std::int64_t utc_ms) {
    db.run("INSERT INTO keys (purpose, secret, public_key, wrapped, created_ms) VALUES ('replay', $1, $2, $3, $4)",
           {no_secret, key, Blob{wrapped}, utc_ms});
}

void erase_secret(Database& db, std::int64_t number, const PublicKey& key) {
    db.run("UPDATE keys SET secret = $2, public_key = $3, wrapped = NULL WHERE number = $1", {number, no_secret, key});
}

void mark_revoked(Database& db, std::int64_t number, std::int64_t utc_ms) {
    db.run("UPDATE keys SET revoked_ms = $2 WHERE number = $1", {number, utc_ms});
}

}  // namespace match3::server::signing_keys
