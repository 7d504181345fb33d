#include "server/store/no_shows.hpp"

#include "server/store/players.hpp"

namespace match3::server::no_shows {

NoShows of(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    const auto stored = db.one("SELECT misses, last_ms FROM no_shows WHERE player = $1", {player}, [](const Row& row) {
        return NoShows{row.integer("misses"), row.integer("last_ms")};
    });
    return stored.value_or(NoShows()).at(utc_ms);
}

void add(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    if (const auto account = players::find(db, player); !account || account->deleted) return;
    db.run(
        "INSERT INTO no_shows (player, misses, last_ms) VALUES ($1, $2, $3) "
        "ON CONFLICT (player) DO UPDATE SET misses = $2, last_ms = $3",
        {player, of(db, player, utc_ms).with_one_more(utc_ms).count, utc_ms});
}

void erase(Database& db, const PlayerId& player) {
    db.run("DELETE FROM no_shows WHERE player = $1", {player});
}

}  // namespace match3::server::no_shows
