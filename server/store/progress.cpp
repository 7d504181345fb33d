#include "server/store/progress.hpp"

namespace match3::server::progress {

Progress of(Database& db, const PlayerId& player) {
    Progress won;
    db.run("SELECT level, best_score, stars FROM progress WHERE player = $1", {player}, [&](const Row& row) {
        won.emplace(row.bytes("level"), Best{row.as<std::uint32_t>("best_score"), row.as<std::uint32_t>("stars")});
    });
    return won;
}

void add_win(Database& db, const PlayerId& player, std::string_view level, const SeatResult& result) {
    db.run(
        "INSERT INTO progress (player, level, best_score, stars) "
        "SELECT id, $2, $3, $4 FROM players WHERE id = $1 AND deleted = 0 "
        "ON CONFLICT (player, level) DO UPDATE SET "
        "best_score = CASE WHEN $3 > progress.best_score THEN $3 ELSE progress.best_score END, "
        "stars = CASE WHEN $4 > progress.stars THEN $4 ELSE progress.stars END",
        {player, level, result.score, result.stars});
}

void erase(Database& db, const PlayerId& player) {
    db.run("DELETE FROM progress WHERE player = $1", {player});
}

}  // namespace match3::server::progress
