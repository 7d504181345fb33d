#include "match3/replay/replay.hpp"
#include "server/log/log.hpp"
#include "server/storage/store.hpp"

namespace match3::server {
namespace {

Database::Visitor into(std::vector<GameId>& ids) {
    return [&](const Row& row) { ids.push_back(column_as<GameId>(row, 0)); };
}

}  // namespace

GameNumber Store::add_game(Epoch epoch, const Opening& opening, std::string_view level_bytes,
                           const GameRequest& request, std::int64_t utc_ms) {
    database_.run("INSERT INTO levels (hash, bytes) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                  {blob(opening.level_hash), Blob{level_bytes}});
    std::string record;
    append(record, opening);
    const bool ordered = !request.hash.empty();
    // Its ready check is a deadline.
    const bool awaits_seats = opening.players.size() > 1;
    GameNumber number = 0;
    database_.run(
        "INSERT INTO games (id, mode, level, level_hash, rules_version, created_ms, touched_ms, epoch, record, "
        "record_format, order_key, order_hash, reference, leaderboard, watchable, has_deadline, awaits_seats) "
        "VALUES ($1, $2, $3, $4, $5, $6, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $15) RETURNING number",
        {blob(opening.game), static_cast<std::int64_t>(opening.mode), opening.level_id, blob(opening.level_hash),
         opening.rules, utc_ms, or_null(epoch), Blob{record}, replay_version, ordered ? SqlValue(request.key) : nullptr,
         ordered ? SqlValue(Blob{request.hash}) : nullptr, or_null(request.reference),
         or_null(request.stakes.leaderboard), std::int64_t{request.stakes.watchable}, std::int64_t{awaits_seats}},
        [&](const Row& row) { number = row.integer(0); });
    add_seats(number, opening, request, utc_ms);
    return number;
}

std::optional<GameId> Store::find_request(const PlayerId& player, std::string_view key) {
    std::vector<GameId> ids;
    database_.run(
        "SELECT g.id FROM seats s JOIN games g ON g.number = s.game WHERE s.player = $1 AND s.request_key = $2",
        {blob(player), key}, into(ids));
    return ids.empty() ? std::nullopt : std::optional(ids[0]);
}

std::optional<std::pair<GameId, std::string>> Store::find_order(std::string_view key) {
    std::optional<std::pair<GameId, std::string>> found;
    database_.run("SELECT id, order_hash FROM games WHERE order_key = $1", {key},
                  [&](const Row& row) { found.emplace(column_as<GameId>(row, 0), row.bytes(1)); });
    return found;
}

std::optional<StoredGame> Store::claim(Epoch epoch, const GameId& id) {
    // It waits for no other node. Written as "epoch IS NULL", it could tempt a planner to use games_resting.
    database_.run(
        "UPDATE games SET epoch = $2 WHERE number = (SELECT number FROM games WHERE id = $1 AND coalesce(epoch, 0) = 0 "
        "AND ended_ms IS NULL AND fault IS NULL AND rules_version <= $3 AND record_format <= $4 "
        "/*lock FOR NO KEY UPDATE SKIP LOCKED*/)",
        {blob(id), epoch, rules_version, replay_version});
    std::optional<StoredGame> game;
    bool needs_host = false;
    database_.run(
        "SELECT g.number, g.fault, l.bytes, g.record, r.bytes, g.clock_stopped, g.end_reason, g.rules_version, "
        "g.record_format, g.void_reason, g.mode, g.epoch, e.number, g.passed_on_ms "
        "FROM games g LEFT JOIN levels l ON l.hash = g.level_hash LEFT JOIN replays r ON r.game = g.number "
        "LEFT JOIN epochs e ON e.number = g.host AND e.draining = 0 WHERE g.id = $1",
        {blob(id)}, [&](const Row& row) {
            game = {row.integer(0), static_cast<Mode>(row.integer(10)), std::string(row.bytes(1)), !row.is_null(9)};
            game->too_new = row.integer(7) > rules_version || row.integer(8) > replay_version;
            if (!game->fault.empty() || game->is_void || game->too_new) return;
            const bool ended = !row.is_null(6);
            const Epoch holder = row.integer(ended ? 12 : 11);
            needs_host = ended && holder == 0 && seats_in(game->mode) > 1;
            if (holder != epoch && (holder != 0 || !ended)) {
                game->elsewhere = holder;
                return;
            }
            game->level = row.bytes(2);
            game->record = row.bytes(3);
            game->replay = row.bytes(4);
            game->clock_stopped = GameTime(row.integer(5));
            game->passed_on_ms = row.integer(13);
        });
    if (needs_host) {
        database_.run(
            "UPDATE games SET host = $2 WHERE number = "
            "(SELECT number FROM games WHERE number = $1 /*lock FOR NO KEY UPDATE SKIP LOCKED*/)",
            {game->number, epoch});
    }
    if (game && game->passed_on_ms != 0) {
        database_.run("UPDATE games SET passed_on_ms = NULL WHERE number = $1", {game->number});
    }
    return game;
}

std::vector<GameId> Store::released_with_deadlines() {
    std::vector<GameId> ids;
    database_.run(
        "SELECT id FROM games WHERE has_deadline = 1 AND epoch IS NULL AND rules_version <= $1 AND record_format <= $2 "
        "ORDER BY number",
        {rules_version, replay_version}, into(ids));
    return ids;
}

std::vector<GameId> Store::released_before(std::int64_t touched_ms, int count) {
    std::vector<GameId> ids;
    database_.run(
        "SELECT id FROM games WHERE epoch IS NULL AND ended_ms IS NULL AND fault IS NULL AND touched_ms < $1 "
        "AND rules_version <= $2 AND record_format <= $3 LIMIT $4",
        {touched_ms, rules_version, replay_version, count}, into(ids));
    return ids;
}

void Store::start_clock(GameNumber game, std::int64_t origin) {
    database_.run(
        "UPDATE games SET has_deadline = 1, awaits_seats = 0, clock_origin = $2 WHERE number = $1 AND fault IS NULL",
        {game, origin});
}

void Store::stop_clock(GameNumber game) {
    database_.run("UPDATE games SET has_deadline = 0, clock_origin = NULL WHERE number = $1", {game});
}

void Store::hold_clock(GameNumber game, GameTime at) {
    database_.run("UPDATE games SET clock_origin = NULL, clock_stopped = $2 WHERE number = $1", {game, at.count()});
}

void Store::release(GameNumber game, std::int64_t passed_on_ms) {
    database_.run("UPDATE games SET epoch = NULL, passed_on_ms = $2 WHERE number = $1", {game, or_null(passed_on_ms)});
}

void Store::set_aside(GameNumber game, std::string_view fault, std::int64_t utc_ms) {
    bool unfinished = false;
    database_.run(
        "UPDATE games SET fault = $2, touched_ms = $3, epoch = NULL, has_deadline = 0 "
        "WHERE number = $1 AND fault IS NULL RETURNING id, ended_ms",
        {game, fault, utc_ms}, [&](const Row& row) {
            log::error("game set aside", {{"game", to_hex(column_as<GameId>(row, 0))}, {"cause", fault}});
            unfinished = row.is_null(1);
        });
    if (unfinished) add_event({EventKind::game_set_aside, utc_ms, game});
}

void Store::make_void(GameNumber game, VoidReason reason, std::int64_t utc_ms) {
    database_.run(
        "UPDATE games SET void_reason = $2, ended_ms = $3, epoch = NULL, has_deadline = 0, clock_origin = NULL "
        "WHERE number = $1 RETURNING id",
        {game, static_cast<std::int64_t>(reason), utc_ms}, [](const Row& row) {
            log::info("game made void", {{"game", to_hex(column_as<GameId>(row, 0))}});
        });
    database_.run("UPDATE seats SET verdict = 0 WHERE game = $1", {game});
    add_event({EventKind::game_voided, utc_ms, game});
}

void Store::request_continue(GameNumber game, std::uint32_t number, std::int64_t utc_ms) {
    bool is_new = false;
    database_.run("UPDATE games SET continue_requested = $2 WHERE number = $1 AND continue_requested < $2 RETURNING 1",
                  {game, number}, [&](const Row&) { is_new = true; });
    if (is_new) add_event({EventKind::continue_requested, utc_ms, game, number});
}

bool Store::finish(const Addition& last, const Opening& opening, const Ending& ending, std::string_view level_bytes,
                   const SigningKey& key, std::int64_t utc_ms) {
    const auto record = extended_record(last.game, {last}, utc_ms);
    if (!record) return false;
    const std::string file = make_replay(level_bytes, *record, key);
    database_.run("INSERT INTO replays (game, bytes) VALUES ($1, $2)", {last.game, Blob{file}});
    database_.run(
        "UPDATE games SET end_reason = $2, ended_ms = $3, record = $4, host = CASE WHEN $5 > 1 THEN epoch END, "
        "epoch = NULL, has_deadline = 0, clock_origin = NULL WHERE number = $1",
        {last.game, static_cast<std::int64_t>(ending.reason), utc_ms, Blob{}, std::ssize(ending.seats)});
    lock_players(last.game);
    for (Seat seat = 0; seat < static_cast<Seat>(ending.seats.size()); ++seat) {
        const SeatResult& result = ending.seats[seat];
        database_.run(
            "UPDATE seats SET verdict = $3, score = $4, moves = $5, stars = $6, place = $7 WHERE game = $1 AND seat = "
            "$2",
            {last.game, seat, static_cast<std::int64_t>(result.verdict), result.score, result.moves, result.stars,
             result.place});
        if (opening.mode != Mode::campaign || result.verdict != Verdict::won) continue;
        database_.run(
            "INSERT INTO progress (player, level, best_score, stars) "
            "SELECT id, $2, $3, $4 FROM players WHERE id = $1 AND deleted = 0 "
            "ON CONFLICT (player, level) DO UPDATE SET "
            "best_score = CASE WHEN $3 > progress.best_score THEN $3 ELSE progress.best_score END, "
            "stars = CASE WHEN $4 > progress.stars THEN $4 ELSE progress.stars END",
            {blob(opening.players[seat]), opening.level_id, result.score, result.stars});
    }
    count_result(last.game, opening, *record, level_bytes, utc_ms);
    add_event({EventKind::game_finished, utc_ms, last.game});
    return true;
}

}  // namespace match3::server
