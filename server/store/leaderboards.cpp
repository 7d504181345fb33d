#include "server/store/leaderboards.hpp"

namespace match3::server::leaderboards {

#define SELECT_BOARDS "SELECT " BOARD_COLUMNS " FROM leaderboards b "

std::optional<Leaderboard> read(const Row& row) {
    auto board = parse_leaderboard(row.bytes("id"));
    if (!board) return board;
    board->number = row.integer("number");
    board->tally = row.as<Tally>("tally");
    board->starts_ms = row.integer("starts_ms");
    board->ends_ms = row.integer("ends_ms");
    board->title = row.bytes("title");
    board->grace_ms = row.integer("grace_ms");
    board->final = row.flag("final");
    if (!row.is_null("version")) board->version = row.bytes("version");
    return board;
}

std::optional<Leaderboard> find(Database& db, std::string_view id) {
    return db.one(SELECT_BOARDS "WHERE b.id = $1 /*lock FOR KEY SHARE*/", {id}, read).value_or(std::nullopt);
}

std::optional<Leaderboard> find(Database& db, std::int64_t number) {
    return db.one(SELECT_BOARDS "WHERE b.number = $1", {number}, read).value_or(std::nullopt);
}

std::int64_t put(Database& db, const Leaderboard& board) {
    return db.number(
        "INSERT INTO leaderboards (id, tally, starts_ms, ends_ms, title, grace_ms) VALUES ($1, $2, $3, $4, $5, $6) "
        "ON CONFLICT (id) DO UPDATE SET tally = $2, starts_ms = $3, ends_ms = $4, title = $5, grace_ms = $6 "
        "RETURNING number",
        {board.id, board.tally, or_null(board.starts_ms), or_null(board.ends_ms), or_null(board.title),
         board.grace_ms});
}

void add(Database& db, std::string_view id) {
    db.run("INSERT INTO leaderboards (id, tally, grace_ms) VALUES ($1, $2, 0) ON CONFLICT DO NOTHING",
           {id, Tally::best_score});
}

bool has_games(Database& db, const Leaderboard& board) {
    return db.any("SELECT 1 FROM leaderboards WHERE number = $1 AND has_games = 1", {board.number});
}

void note_game(Database& db, std::string_view id) {
    db.run("UPDATE leaderboards SET has_games = 1 WHERE id = $1 AND has_games = 0", {id});
}

std::vector<std::int64_t> finalize(Database& db, std::int64_t utc_ms, int count) {
    // One that another node is still adding a result to is left for the next time.
    auto closed = db.numbers(
        "SELECT number FROM leaderboards WHERE ends_ms IS NOT NULL AND final = 0 AND ends_ms + grace_ms <= $1 "
        "ORDER BY ends_ms + grace_ms LIMIT $2 /*lock FOR UPDATE SKIP LOCKED*/",
        {utc_ms, count});
    for (const std::int64_t number : closed) db.run("UPDATE leaderboards SET final = 1 WHERE number = $1", {number});
    return closed;
}

}  // namespace match3::server::leaderboards
