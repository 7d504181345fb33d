#include "server/store/seats.hpp"

namespace match3::server::seats {

void add(Database& db, GameNumber game, Seat seat, const NewSeat& added) {
    const std::optional<Skill>& skill = added.skill;
    db.run(
        "INSERT INTO seats (game, seat, player, request_key, ranked, rating, deviation) VALUES ($1, $2, $3, $4, $5, "
        "$6, $7)",
        {game, seat, added.player, or_null(added.request_key), added.ranked,
         or_null(skill ? millionths(skill->rating) : 0), or_null(skill ? millionths(skill->deviation) : 0)});
}

std::optional<GameId> find_request(Database& db, const PlayerId& player, std::string_view key) {
    return db.one(
        "SELECT g.id FROM seats s JOIN games g ON g.number = s.game WHERE s.player = $1 AND s.request_key = $2",
        {player, key}, [](const Row& row) { return row.as<GameId>("id"); });
}

std::vector<GameId> latest_games(Database& db, const PlayerId& player, int count) {
    return db.ids(
        "SELECT g.id FROM seats s JOIN games g ON g.number = s.game WHERE s.player = $1 ORDER BY s.game DESC LIMIT $2",
        {player, count});
}

void set_result(Database& db, GameNumber game, Seat seat, const SeatResult& result) {
    db.run(
        "UPDATE seats SET verdict = $3, score = $4, moves = $5, stars = $6, place = $7 WHERE game = $1 AND seat = $2",
        {game, seat, result.verdict, result.score, result.moves, result.stars, result.place});
}

void set_rating(Database& db, GameNumber game, Seat seat, const Skill& before, std::int32_t change, int halvings) {
    db.run(
        "UPDATE seats SET rating = $3, deviation = $4, rating_change = $5, rating_halvings = $6, "
        "rating_resets = (SELECT count(*) FROM rating_resets r WHERE r.player = seats.player "
        "AND r.mode = (SELECT mode FROM games WHERE number = $1)) WHERE game = $1 AND seat = $2",
        {game, seat, millionths(before.rating), millionths(before.deviation), change, halvings});
}

void set_leaderboards(Database& db, GameNumber game, Seat seat, const std::vector<std::string>& ids) {
    std::string list;
    for (const std::string& id : ids) list += (list.empty() ? "" : " ") + id;
    db.run("UPDATE seats SET leaderboards = $3 WHERE game = $1 AND seat = $2", {game, seat, or_null(list)});
}

void keep_identity_in_held_games(Database& db, const Account& account) {
    // Few games are held. The CASE keeps a planner from going through all of the player's instead.
    db.run(
        "UPDATE seats SET held_name = $2, held_studio_id = $3 "
        "WHERE CASE WHEN player = $1 THEN 1 END = 1 AND game IN (SELECT number FROM games WHERE held = 1)",
        {account.id, or_null(account.name), or_null(account.studio_id)});
}

}  // namespace match3::server::seats
