#include "server/store/ratings.hpp"

namespace match3::server::ratings {

PlayerSkill of(Database& db, const PlayerId& player, Mode mode, std::int64_t utc_ms) {
    const auto read = [utc_ms](const Row& row) {
        const auto since = [&](std::string_view column) {
            return std::chrono::milliseconds(utc_ms - row.integer(column));
        };
        const Skill stored{from_millionths(row.integer("rating")), from_millionths(row.integer("deviation")),
                           from_millionths(row.integer("volatility"))};
        return PlayerSkill{after_rest(stored, since("played_ms")), row.integer("games"),
                           easy_wins_after(row.integer("easy_wins"), since("easy_wins_ms"))};
    };
    return db
        .one(
            "SELECT rating, deviation, volatility, played_ms, games, easy_wins, easy_wins_ms FROM ratings "
            "WHERE player = $1 AND mode = $2",
            {player, mode}, read)
        .value_or(PlayerSkill());
}

void put(Database& db, const PlayerId& player, Mode mode, const Skill& skill, std::int64_t utc_ms) {
    db.run(
        "INSERT INTO ratings (player, mode, rating, deviation, volatility, played_ms, games) "
        "VALUES ($1, $2, $3, $4, $5, $6, 1) ON CONFLICT (player, mode) DO UPDATE SET "
        "rating = $3, deviation = $4, volatility = $5, played_ms = $6, games = ratings.games + 1",
        {player, mode, millionths(skill.rating), millionths(skill.deviation), millionths(skill.volatility), utc_ms});
}

void set_easy_wins(Database& db, const PlayerId& player, Mode mode, std::int64_t count, std::int64_t utc_ms) {
    db.run("UPDATE ratings SET easy_wins = $3, easy_wins_ms = $4 WHERE player = $1 AND mode = $2",
           {player, mode, count, utc_ms});
}

void adjust(Database& db, const PlayerId& player, Mode mode, std::int32_t points, int games) {
    db.run("UPDATE ratings SET rating = rating + $3, games = games + $4 WHERE player = $1 AND mode = $2",
           {player, mode, millionths(points), games});
}

void erase(Database& db, const PlayerId& player) {
    db.run("DELETE FROM ratings WHERE player = $1", {player});
}

}  // namespace match3::server::ratings
