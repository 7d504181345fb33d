#include "server/store/shares.hpp"

#include "server/store/leaderboards.hpp"

namespace match3::server::shares {

std::vector<Game> games_after(Database& db, const PlayerId& player, GameNumber after, int count) {
    return db.all(
        "SELECT s.game, g.id, g.ended_ms, s.verdict, s.score, s.rating_change, "
        "CASE WHEN g.voided = 0 THEN ' ' || s.leaderboards || ' ' END AS leaderboards "
        "FROM seats s JOIN games g ON g.number = s.game WHERE s.player = $1 AND s.game > $2 ORDER BY s.game LIMIT $3",
        {player, after, count}, [](const Row& row) {
            return Game{row.integer("game"),        row.as<GameId>("id"), row.integer("ended_ms"),
                        row.as<Verdict>("verdict"), row.integer("score"), row.integer("rating_change"),
                        row.text("leaderboards")};
        });
}

std::optional<Share> past(Database& db, const Leaderboard& board, const PlayerId& player) {
    return db.one("SELECT value, time_ms, game FROM past_results WHERE player = $1 AND board = $2",
                  {player, board.number}, [](const Row& row) {
                      return Share{row.integer("value"), row.integer("time_ms"), row.as<GameId>("game")};
                  });
}

void set_past(Database& db, const Leaderboard& board, const PlayerId& player, const Share& share) {
    db.run(
        "INSERT INTO past_results (player, board, value, time_ms, game) VALUES ($1, $2, $3, $4, $5) "
        "ON CONFLICT (player, board) DO UPDATE SET value = $3, time_ms = $4, game = $5",
        {player, board.number, share.value, share.utc_ms, share.game});
}

void add_retally(Database& db, const PlayerId& player, std::string_view board_id) {
    db.run(
        "INSERT INTO retallies (player, board) SELECT $1, number FROM leaderboards WHERE id = $2 "
        "ON CONFLICT DO NOTHING",
        {player, board_id});
}

std::vector<Retally> retallies(Database& db, const PlayerId& player) {
    std::vector<Retally> all;
    db.run("SELECT " BOARD_COLUMNS
           ", r.value, r.time_ms, r.game, p.value AS past_value, p.time_ms AS past_time_ms, p.game AS past_game "
           "FROM retallies r JOIN leaderboards b ON b.number = r.board "
           "LEFT JOIN past_results p ON p.player = r.player AND p.board = r.board WHERE r.player = $1",
           {player}, [&](const Row& row) {
               const auto share = [&](const std::string& prefix) -> std::optional<Share> {
                   if (row.is_null(prefix + "value")) return std::nullopt;
                   return Share{row.integer(prefix + "value"), row.integer(prefix + "time_ms"),
                                row.as<GameId>(prefix + "game")};
               };
               if (auto board = leaderboards::read(row)) all.push_back({std::move(*board), share("past_"), share("")});
           });
    return all;
}

void set_so_far(Database& db, const Leaderboard& board, const PlayerId& player, const std::optional<Share>& share) {
    const char* const sql = "UPDATE retallies SET value = $3, time_ms = $4, game = $5 WHERE player = $1 AND board = $2";
    share ? db.run(sql, {player, board.number, share->value, share->utc_ms, share->game})
          : db.run(sql, {player, board.number, nullptr, nullptr, nullptr});
}

void end_retallies(Database& db, const PlayerId& player) {
    db.run("DELETE FROM retallies WHERE player = $1", {player});
}

}  // namespace match3::server::shares
