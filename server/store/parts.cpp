#include "server/store/parts.hpp"

namespace match3::server::parts {
namespace {

// The two databases share no way to pass a list, so $1 is $2 hashes end to end.
#define SELECT_LISTED(columns)                                                                     \
    "WITH RECURSIVE places (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM places WHERE i + 1 < $2) " \
    "SELECT " columns " FROM places CROSS JOIN parts WHERE hash = substr($1, i * 32 + 1, 32)"

void select(Database& db, const char* sql, std::span<const Hash> hashes, const Database::Visitor& visit) {
    if (hashes.empty()) return;
    db.run(sql, {Blob{{reinterpret_cast<const char*>(hashes.data()), hashes.size_bytes()}}, hashes.size()}, visit);
}

Database::Visitor sizes_into(std::map<Hash, std::size_t>& sizes) {
    return [&sizes](const Row& row) { sizes[row.as<Hash>("hash")] = row.as<std::size_t>("size"); };
}

}  // namespace

void add(Database& db, const Hash& hash, std::string_view bytes, std::int64_t utc_ms) {
    db.run("INSERT INTO parts (hash, stored_ms, bytes) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
           {hash, utc_ms, Blob{bytes}});
}

std::map<Hash, std::size_t> sizes(Database& db, std::span<const Hash> hashes) {
    std::map<Hash, std::size_t> found;
    select(db, SELECT_LISTED("hash, length(bytes) AS size"), hashes, sizes_into(found));
    return found;
}

std::map<Hash, std::string> read(Database& db, std::span<const Hash> hashes) {
    std::map<Hash, std::string> found;
    select(db, SELECT_LISTED("hash, bytes"), hashes,
           [&](const Row& row) { found[row.as<Hash>("hash")] = row.bytes("bytes"); });
    return found;
}

std::map<Hash, std::size_t> stored_before(Database& db, std::int64_t utc_ms) {
    std::map<Hash, std::size_t> found;
    db.run("SELECT hash, length(bytes) AS size FROM parts WHERE stored_ms < $1", {utc_ms}, sizes_into(found));
    return found;
}

void erase(Database& db, const Hash& hash) {
    db.run("DELETE FROM parts WHERE hash = $1", {hash});
}

}  // namespace match3::server::parts
