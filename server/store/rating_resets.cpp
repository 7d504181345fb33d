#include "server/store/rating_resets.hpp"

#include "server/domain/leaderboard.hpp"

namespace match3::server::rating_resets {
namespace {

// Far more than anybody plays between a season's end and the slice that reaches them.
constexpr int latest_games_searched = 200;

}  // namespace

std::vector<PlayerId> rated_after(Database& db, Mode mode, const std::optional<PlayerId>& after, int count) {
    return db.ids("SELECT player AS id FROM ratings WHERE player > $1 AND mode = $2 ORDER BY player LIMIT $3",
                  {Blob{after ? view(*after) : ""}, mode, count});
}

std::optional<Current> current(Database& db, const PlayerId& player, Mode mode) {
    return db.one(
        "SELECT rating, played_ms, games, (SELECT count(*) FROM rating_resets WHERE player = $1 AND mode = $2) AS "
        "resets, "
        "(SELECT sum(games) FROM rating_resets WHERE player = $1 AND mode = $2) AS earlier_games "
        "FROM ratings WHERE player = $1 AND mode = $2",
        {player, mode}, [](const Row& row) {
            return Current{rating_of({from_millionths(row.integer("rating"))}).points, row.integer("played_ms"),
                           row.integer("resets"), row.integer("games") - row.integer("earlier_games")};
        });
}

std::vector<std::int64_t> carry_late_games(Database& db, const PlayerId& player, Mode mode, std::int64_t resets,
                                           std::int64_t from_ms) {
    struct Late {
        GameNumber game = 0;
        std::int64_t change = 0;
        bool voided = false;
    };
    const std::vector<Late> games = db.all(
        "SELECT s.game, s.rating_change, g.voided FROM (SELECT game, rating_change, rating_resets FROM seats "
        "WHERE player = $1 ORDER BY game DESC LIMIT $5) s JOIN games g ON g.number = s.game "
        "WHERE s.rating_change IS NOT NULL AND s.rating_resets = $3 AND g.mode = $2 AND g.ended_ms + 0 >= $4",
        {player, mode, resets, from_ms, latest_games_searched}, [](const Row& row) {
            return Late{row.integer("game"), row.integer("rating_change"), row.flag("voided")};
        });
    std::vector<std::int64_t> changes;
    for (const Late& late : games) {
        db.run("UPDATE seats SET rating_resets = $3 WHERE game = $1 AND player = $2", {late.game, player, resets + 1});
        if (!late.voided) changes.push_back(late.change);
    }
    return changes;
}

void put(Database& db, const PlayerId& player, Mode mode, const RatingReset& reset) {
    db.run(
        "INSERT INTO rating_resets (player, mode, number, competition, rating, change, games) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (player, mode, number) DO UPDATE SET "
        "rating = $5, change = $6, games = $7",
        {player, mode, reset.number, reset.competition, reset.rating, reset.change, reset.games});
}

void apply(Database& db, const PlayerId& player, Mode mode, std::int64_t change, double least_deviation,
           std::int64_t shown_points) {
#define ON_RATINGS_BOARD "WHERE player = $1 AND board = (SELECT number FROM leaderboards WHERE id = $2)"
    db.run(
        "UPDATE ratings SET rating = rating + $3, deviation = CASE WHEN deviation < $4 THEN $4 ELSE deviation END "
        "WHERE player = $1 AND mode = $2",
        {player, mode, millionths(static_cast<double>(change)), millionths(least_deviation)});
    if (change == 0) return;
    for (const char* sql : {"INSERT INTO score_changes (board, old_score, new_score) SELECT board, score, $3 "
                            "FROM entries " ON_RATINGS_BOARD " AND listed + 0 = 1",
                            "UPDATE entries SET score = $3 " ON_RATINGS_BOARD}) {
        db.run(sql, {player, rating_leaderboard(mode).id, shown_points});
    }
}

std::vector<RatingReset> since_game(Database& db, const PlayerId& player, Mode mode, GameNumber game) {
    return db.all(
        "SELECT number, competition, rating, change, games FROM rating_resets WHERE player = $1 AND mode = $2 "
        "AND number >= (SELECT s.rating_resets FROM seats s WHERE s.game = $3 AND s.player = $1) ORDER BY number",
        {player, mode, game}, [](const Row& row) {
            return RatingReset{row.integer("number"), row.integer("competition"), row.integer("rating"),
                               row.integer("change"), row.integer("games")};
        });
}

void erase(Database& db, const PlayerId& player) {
    db.run("DELETE FROM rating_resets WHERE player = $1", {player});
}

}  // namespace match3::server::rating_resets
