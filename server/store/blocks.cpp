#include "server/store/blocks.hpp"

namespace match3::server::blocks {

std::vector<BlockedPlayer> of(Database& db, const PlayerId& player) {
    return db.all(
        "SELECT p.id, p.name, b.created_ms FROM blocks b JOIN players p ON p.id = b.blocked WHERE b.player = $1 "
        "ORDER BY b.number DESC",
        {player}, [](const Row& row) {
            return BlockedPlayer{row.as<PlayerId>("id"), row.text("name"), row.integer("created_ms")};
        });
}

std::vector<PlayerId> latest(Database& db, const PlayerId& player, int count) {
    return db.ids("SELECT blocked AS id FROM blocks WHERE player = $1 ORDER BY number DESC LIMIT $2", {player, count});
}

void add(Database& db, const PlayerId& player, const PlayerId& blocked, std::int64_t utc_ms) {
    db.run("INSERT INTO blocks (player, blocked, created_ms) VALUES ($1, $2, $3)", {player, blocked, utc_ms});
}

void remove(Database& db, const PlayerId& player, const PlayerId& blocked) {
    db.run("DELETE FROM blocks WHERE player = $1 AND blocked = $2", {player, blocked});
}

void erase_own(Database& db, const PlayerId& player) {
    db.run("DELETE FROM blocks WHERE player = $1", {player});
}

bool erase_some(Database& db, const PlayerId& blocked, int count) {
    return db.count_rows(
               "DELETE FROM blocks WHERE number IN (SELECT number FROM blocks WHERE blocked = $1 LIMIT $2) RETURNING 1",
               {blocked, count}) == count;
}

}  // namespace match3::server::blocks
