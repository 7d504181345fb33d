#include "server/store/tokens.hpp"

#include <chrono>

namespace match3::server::tokens {
namespace {

// Far more than a player has devices. It bounds what a backend that issues one for each request can store.
constexpr int max_tokens_per_player = 100;
// More than a player has old devices.
constexpr int max_moved_tokens = 20;

PlayerId read_player(const Row& row) {
    return row.as<PlayerId>("player");
}

}  // namespace

void add(Database& db, const PlayerId& player, const Hash& hash, std::int64_t utc_ms, std::int64_t expires_ms,
         std::string_view device) {
    db.run(
        "DELETE FROM tokens WHERE hash IN "
        "(SELECT hash FROM tokens WHERE player = $1 ORDER BY coalesce(used_ms, created_ms) DESC LIMIT $2 OFFSET $2 - "
        "1)",
        {player, max_tokens_per_player});
    db.run("INSERT INTO tokens (hash, player, created_ms, expires_ms, device) VALUES ($1, $2, $3, $4, $5)",
           {hash, player, utc_ms, or_null(expires_ms), or_null(device)});
}

std::optional<PlayerId> owner(Database& db, const Hash& hash) {
    return db.one("SELECT player FROM tokens WHERE hash = $1", {hash}, read_player);
}

bool never_expires(Database& db, const Hash& hash) {
    return db.any("SELECT 1 FROM tokens WHERE hash = $1 AND expires_ms IS NULL", {hash});
}

std::vector<Device> devices(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    return db.all(
        "SELECT hash, device, created_ms, coalesce(used_ms, created_ms) AS last_ms FROM tokens "
        "WHERE player = $1 AND (expires_ms IS NULL OR expires_ms > $2) ORDER BY last_ms DESC, hash",
        {player, utc_ms}, [](const Row& row) {
            return Device{row.as<Hash>("hash"), row.text("device"), row.integer("created_ms"), row.integer("last_ms")};
        });
}

void note_use(Database& db, const Hash& hash, std::int64_t utc_ms) {
    const auto today = std::chrono::floor<std::chrono::days>(std::chrono::milliseconds(utc_ms));
    db.run(
        "UPDATE tokens SET used_ms = $2 WHERE hash IN (SELECT hash FROM tokens "
        "WHERE hash = $1 AND coalesce(used_ms, created_ms) < $3 /*lock FOR UPDATE SKIP LOCKED*/)",
        {hash, utc_ms, std::chrono::milliseconds(today).count()});
}

bool remove(Database& db, const Hash& hash) {
    return db.any("DELETE FROM tokens WHERE hash = $1 RETURNING 1", {hash});
}

void revoke_all(Database& db, const PlayerId& player) {
    db.run("DELETE FROM tokens WHERE player = $1", {player});
    end_transfer_code(db, player);
}

int delete_expired(Database& db, std::int64_t utc_ms, int count) {
    return db.count_rows(
        "DELETE FROM tokens WHERE hash IN "
        "(SELECT hash FROM tokens WHERE expires_ms <= $1 LIMIT $2 /*lock FOR UPDATE SKIP LOCKED*/) RETURNING 1",
        {utc_ms, count});
}

void set_transfer_code(Database& db, const PlayerId& player, const Hash& hash, std::int64_t expires_ms) {
    db.run(
        "INSERT INTO transfer_codes (player, hash, expires_ms) VALUES ($1, $2, $3) "
        "ON CONFLICT (player) DO UPDATE SET hash = $2, expires_ms = $3",
        {player, hash, expires_ms});
}

void end_transfer_code(Database& db, const PlayerId& player) {
    db.run("DELETE FROM transfer_codes WHERE player = $1", {player});
}

std::optional<PlayerId> find_transfer_code(Database& db, const Hash& hash, std::int64_t utc_ms) {
    return db.one("SELECT player FROM transfer_codes WHERE hash = $1 AND expires_ms > $2", {hash, utc_ms}, read_player);
}

void note_move(Database& db, const PlayerId& player, std::int64_t utc_ms, const std::optional<Hash>& only) {
    db.run(
        "INSERT INTO moved_tokens (hash, player, moved_ms) SELECT hash, player, $2 FROM tokens "
        "WHERE player = $1 AND hash = coalesce($3, hash) ON CONFLICT DO NOTHING",
        {player, utc_ms, only});
    db.run(
        "DELETE FROM moved_tokens WHERE player = $1 AND hash NOT IN "
        "(SELECT hash FROM moved_tokens WHERE player = $1 ORDER BY moved_ms DESC LIMIT $2)",
        {player, max_moved_tokens});
}

bool has_moved(Database& db, const Hash& hash) {
    return db.any("SELECT 1 FROM moved_tokens WHERE hash = $1", {hash});
}

void forget_moves(Database& db, const PlayerId& player) {
    db.run("DELETE FROM moved_tokens WHERE player = $1", {player});
}

}  // namespace match3::server::tokens
