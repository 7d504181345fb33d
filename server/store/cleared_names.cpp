#include "server/store/cleared_names.hpp"

namespace match3::server::cleared_names {

void add(Database& db, const ActionId& decision, const Hash& hash, const Account& player) {
    db.run("INSERT INTO cleared_names (decision, hash, player, name) VALUES ($1, $2, $3, $4)",
           {decision, hash, player.id, player.name});
}

bool has(Database& db, const Hash& hash) {
    return db.any("SELECT 1 FROM cleared_names WHERE hash = $1 LIMIT 1", {hash});
}

std::string name_in(Database& db, const ActionId& decision) {
    return db.bytes("SELECT name FROM cleared_names WHERE decision = $1", {decision});
}

std::vector<std::string> of(Database& db, const PlayerId& player) {
    return db.all("SELECT name FROM cleared_names WHERE player = $1 ORDER BY name", {player},
                  [](const Row& row) { return row.text("name"); });
}

void remove(Database& db, const ActionId& decision) {
    db.run("DELETE FROM cleared_names WHERE decision = $1", {decision});
}

void erase_names(Database& db, const PlayerId& player) {
    db.run("UPDATE cleared_names SET name = NULL WHERE player = $1", {player});
}

}  // namespace match3::server::cleared_names
