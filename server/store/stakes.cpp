#include "server/store/stakes.hpp"

namespace match3::server::staked_games {

std::optional<StakedGame> find(Database& db, GameNumber number) {
    return db.one(
        "SELECT g.id, g.level, g.stakes, s.player FROM games g JOIN seats s ON s.game = g.number "
        "WHERE g.number = $1 AND g.stakes IS NOT NULL",
        {number}, [&](const Row& row) {
            return StakedGame{number, row.as<GameId>("id"), row.text("level"), row.as<PlayerId>("player"),
                              row.text("stakes")};
        });
}

void set_help_paid(Database& db, GameNumber number, std::size_t count) {
    db.run("UPDATE games SET help_paid = $2 WHERE number = $1", {number, count});
}

}  // namespace match3::server::staked_games
