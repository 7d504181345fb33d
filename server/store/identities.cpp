#include "server/store/identities.hpp"

namespace match3::server::identities {
namespace {

PlayerId read_player(const Row& row) {
    return row.as<PlayerId>("player");
}

}  // namespace

std::optional<PlayerId> owner(Database& db, const IdentityId& id) {
    return db.one("SELECT player FROM identities WHERE id = $1", {id}, read_player);
}

std::vector<PlayerIdentity> of(Database& db, const PlayerId& player) {
    return db.all(
        "SELECT provider, issuer, subject, linked_ms FROM identities WHERE player = $1 AND subject IS NOT NULL "
        "ORDER BY linked_ms, id",
        {player}, [](const Row& row) {
            return PlayerIdentity{row.text("provider"), row.text("issuer"), row.text("subject"),
                                  row.integer("linked_ms")};
        });
}

bool any(Database& db, const PlayerId& player) {
    return db.any("SELECT 1 FROM identities WHERE player = $1 LIMIT 1", {player});
}

void add(Database& db, const PlayerId& player, const PlayerIdentity& identity) {
    db.run("INSERT INTO identities (id, player, provider, issuer, subject, linked_ms) VALUES ($1, $2, $3, $4, $5, $6)",
           {identity.id(), player, identity.provider, identity.issuer, identity.subject, identity.linked_ms});
}

void remove(Database& db, const IdentityId& id) {
    db.run("DELETE FROM identities WHERE id = $1", {id});
}

void erase(Database& db, const Account& account) {
    db.run(account.banned ? "UPDATE identities SET subject = NULL WHERE player = $1"
                          : "DELETE FROM identities WHERE player = $1",
           {account.id});
    db.run("DELETE FROM recovery_codes WHERE player = $1", {account.id});
}

int erase_unbanned(Database& db, int count) {
    return db.count_rows(
        "DELETE FROM identities WHERE subject IS NULL AND id IN (SELECT i.id FROM identities i "
        "JOIN players p ON p.id = i.player WHERE i.subject IS NULL AND p.banned = 0 LIMIT $1) RETURNING 1",
        {count});
}

void set_recovery_code(Database& db, const PlayerId& player, const Hash& hash, std::int64_t utc_ms) {
    db.run(
        "INSERT INTO recovery_codes (player, hash, made_ms) VALUES ($1, $2, $3) "
        "ON CONFLICT (player) DO UPDATE SET hash = $2, made_ms = $3",
        {player, hash, utc_ms});
}

std::optional<PlayerId> find_recovery_code(Database& db, const Hash& hash) {
    return db.one("SELECT player FROM recovery_codes WHERE hash = $1", {hash}, read_player);
}

std::int64_t recovery_code_made_ms(Database& db, const PlayerId& player) {
    return db.number("SELECT made_ms FROM recovery_codes WHERE player = $1", {player});
}

}  // namespace match3::server::identities
