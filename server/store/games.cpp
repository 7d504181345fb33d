#include "server/store/games.hpp"

#include <algorithm>

#include "match3/replay/replay.hpp"

namespace match3::server::games {

void add_level(Database& db, const Hash& hash, std::string_view bytes) {
    db.run("INSERT INTO levels (hash, bytes) VALUES ($1, $2) ON CONFLICT DO NOTHING", {hash, Blob{bytes}});
}

GameNumber add(Database& db, const Opening& opening, const Origin& origin) {
    std::string first_fields;
    append(first_fields, opening);
    // Its ready check is a deadline.
    const bool awaits_seats = opening.players.size() > 1;
    return db.number(
        "INSERT INTO games (id, mode, level, level_hash, rules_version, created_ms, touched_ms, epoch, record, "
        "record_format, order_key, order_hash, reference, leaderboard, watchable, has_deadline, awaits_seats, "
        "stakes) "
        "VALUES ($1, $2, $3, $4, $5, $6, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $15, $16) RETURNING number",
        {opening.game, opening.mode, opening.level_id, opening.level_hash, opening.rules, origin.utc_ms,
         or_null(origin.epoch), Blob{first_fields}, replay_version, or_null(origin.order_key), origin.order_hash,
         or_null(origin.reference), or_null(origin.leaderboard), origin.watchable, awaits_seats,
         origin.stakes.empty() ? SqlValue() : Blob{origin.stakes}});
}

std::optional<std::pair<GameId, Hash>> find_order(Database& db, std::string_view key) {
    db.hold(key);
    return db.one("SELECT id, order_hash FROM games WHERE order_key = $1", {key},
                  [](const Row& row) { return std::pair(row.as<GameId>("id"), row.as<Hash>("order_hash")); });
}

std::vector<GameId> with_ids_between(Database& db, const GameId& first, const GameId& last, int count) {
    return db.ids("SELECT id FROM games WHERE id BETWEEN $1 AND $2 ORDER BY id LIMIT $3", {first, last, count});
}

void lock(Database& db, const GameId& id) {
    db.run("SELECT 1 FROM games WHERE id = $1 /*lock FOR NO KEY UPDATE*/", {id});
}

std::optional<StoredGame> claim(Database& db, Epoch epoch, const GameId& id) {
    // It waits for no other node. Written as "epoch IS NULL", it could tempt a planner to use games_resting.
    db.run(
        "UPDATE games SET epoch = $2 WHERE number = (SELECT number FROM games WHERE id = $1 AND coalesce(epoch, 0) = 0 "
        "AND ended_ms IS NULL AND fault IS NULL AND rules_version <= $3 AND record_format <= $4 "
        "/*lock FOR NO KEY UPDATE SKIP LOCKED*/)",
        {id, epoch, rules_version, replay_version});
    bool needs_host = false;
    const auto read = [&](const Row& row) {
        StoredGame game{row.integer("number"), row.as<Mode>("mode"), row.text("fault"), !row.is_null("void_reason")};
        game.too_new = row.integer("rules_version") > rules_version || row.integer("record_format") > replay_version;
        if (!game.fault.empty() || game.is_void || game.too_new) return game;
        const bool ended = !row.is_null("end_reason");
        const Epoch owner = row.integer(ended ? "host" : "epoch");
        needs_host = ended && owner == 0 && seats_in(game.mode) > 1;
        if (owner != epoch && (owner != 0 || !ended)) {
            game.remote_owner = owner;
            return game;
        }
        game.level = row.bytes("level");
        game.record = row.bytes("record");
        game.replay = row.bytes("replay");
        game.clock_stopped = GameTime(row.integer("clock_stopped"));
        game.passed_on_ms = row.integer("passed_on_ms");
        game.stakes = row.bytes("stakes");
        game.help_paid = row.integer("help_paid");
        return game;
    };
    auto game = db.one(
        "SELECT g.number, g.fault, l.bytes AS level, g.record, r.bytes AS replay, g.clock_stopped, g.end_reason, "
        "g.rules_version, g.record_format, g.void_reason, g.mode, g.epoch, e.number AS host, g.passed_on_ms, "
        "g.stakes, g.help_paid "
        "FROM games g LEFT JOIN levels l ON l.hash = g.level_hash LEFT JOIN replays r ON r.game = g.number "
        "LEFT JOIN epochs e ON e.number = g.host AND e.draining = 0 WHERE g.id = $1",
        {id}, read);
    if (needs_host) {
        db.run(
            "UPDATE games SET host = $2 WHERE number = "
            "(SELECT number FROM games WHERE number = $1 /*lock FOR NO KEY UPDATE SKIP LOCKED*/)",
            {game->number, epoch});
    }
    if (game && game->passed_on_ms != 0)
        db.run("UPDATE games SET passed_on_ms = NULL WHERE number = $1", {game->number});
    return game;
}

void release(Database& db, GameNumber game, std::int64_t passed_on_ms) {
    db.run("UPDATE games SET epoch = NULL, passed_on_ms = $2 WHERE number = $1", {game, or_null(passed_on_ms)});
}

std::vector<GameNumber> owned_by(Database& db, Epoch epoch) {
    return db.numbers("SELECT number FROM games WHERE epoch = $1", {epoch});
}

void release_all(Database& db, Epoch epoch, std::int64_t heartbeat) {
    db.run(
        "UPDATE games SET epoch = NULL, clock_origin = NULL, clock_stopped = "
        "CASE WHEN $2 - clock_origin > clock_stopped THEN $2 - clock_origin ELSE clock_stopped END WHERE epoch = $1",
        {epoch, heartbeat});
}

std::vector<GameId> released_with_deadlines(Database& db) {
    return db.ids(
        "SELECT id FROM games WHERE has_deadline = 1 AND epoch IS NULL AND rules_version <= $1 AND record_format <= $2 "
        "ORDER BY number",
        {rules_version, replay_version});
}

std::vector<GameId> released_before(Database& db, std::int64_t touched_ms, int count) {
    return db.ids(
        "SELECT id FROM games WHERE epoch IS NULL AND ended_ms IS NULL AND fault IS NULL AND touched_ms < $1 "
        "AND rules_version <= $2 AND record_format <= $3 LIMIT $4",
        {touched_ms, rules_version, replay_version, count});
}

void start_clock(Database& db, GameNumber game, std::int64_t origin) {
    db.run("UPDATE games SET has_deadline = 1, awaits_seats = 0, clock_origin = $2 WHERE number = $1 AND fault IS NULL",
           {game, origin});
}

void pause_clock(Database& db, GameNumber game, GameTime at) {
    db.run("UPDATE games SET clock_origin = NULL, clock_stopped = $2 WHERE number = $1", {game, at.count()});
}

void clear_deadline(Database& db, GameNumber game) {
    db.run("UPDATE games SET has_deadline = 0, clock_origin = NULL WHERE number = $1", {game});
}

std::optional<std::string> record(Database& db, GameNumber game) {
    return db.one("SELECT record FROM games WHERE number = $1 AND coalesce(epoch, 0) <> 0", {game},
                  [](const Row& row) { return row.text("record"); });
}

void set_record(Database& db, GameNumber game, std::string_view record, std::int64_t utc_ms) {
    db.run("UPDATE games SET record = $2, touched_ms = $3 WHERE number = $1", {game, Blob{record}, utc_ms});
}

bool note_continue_request(Database& db, GameNumber game, std::uint32_t number) {
    return db.any("UPDATE games SET continue_requested = $2 WHERE number = $1 AND continue_requested < $2 RETURNING 1",
                  {game, number});
}

void finish(Database& db, GameNumber game, const Ending& ending, std::string_view replay, std::int64_t utc_ms) {
    db.run("INSERT INTO replays (game, bytes) VALUES ($1, $2)", {game, Blob{replay}});
    db.run(
        "UPDATE games SET end_reason = $2, ended_ms = $3, record = $4, host = CASE WHEN $5 > 1 THEN epoch END, "
        "epoch = NULL, has_deadline = 0, clock_origin = NULL WHERE number = $1",
        {game, ending.reason, utc_ms, Blob{}, ending.seats.size()});
}

std::string replay(Database& db, GameNumber game) {
    return db.bytes("SELECT bytes FROM replays WHERE game = $1", {game});
}

void make_void(Database& db, GameNumber game, VoidReason reason, std::int64_t utc_ms) {
    db.run(
        "UPDATE games SET void_reason = $2, ended_ms = $3, epoch = NULL, has_deadline = 0, clock_origin = NULL "
        "WHERE number = $1",
        {game, reason, utc_ms});
    db.run("UPDATE seats SET verdict = 0 WHERE game = $1", {game});
}

GameId id_of(Database& db, GameNumber game) {
    return db.one("SELECT id FROM games WHERE number = $1", {game}, [](const Row& row) { return row.as<GameId>("id"); })
        .value_or(GameId{});
}

std::vector<GameNumber> unfinished(Database& db, GameNumber up_to) {
    // Each part has an index, so the finished games are not read.
    std::vector<GameNumber> games = db.numbers(
        "SELECT number FROM games WHERE epoch IS NOT NULL AND ended_ms IS NULL AND fault IS NULL "
        "UNION ALL SELECT number FROM games WHERE epoch IS NULL AND ended_ms IS NULL AND fault IS NULL "
        "UNION ALL SELECT number FROM games WHERE fault IS NOT NULL AND ended_ms IS NULL");
    std::erase_if(games, [up_to](GameNumber game) { return game > up_to; });
    std::sort(games.begin(), games.end());
    return games;
}

std::optional<std::pair<GameId, bool>> set_aside(Database& db, GameNumber game, std::string_view fault,
                                                 std::int64_t utc_ms) {
    return db.one(
        "UPDATE games SET fault = $2, touched_ms = $3, epoch = NULL, has_deadline = 0 "
        "WHERE number = $1 AND fault IS NULL RETURNING id, ended_ms",
        {game, fault, utc_ms}, [](const Row& row) { return std::pair(row.as<GameId>("id"), row.is_null("ended_ms")); });
}

std::vector<GameNumber> set_aside_before(Database& db, std::int64_t before_ms, int count) {
    return db.numbers(
        "SELECT number FROM games WHERE fault IS NOT NULL AND ended_ms IS NULL AND touched_ms < $1 LIMIT $2 "
        "/*lock FOR NO KEY UPDATE SKIP LOCKED*/",
        {before_ms, count});
}

std::int64_t count_set_aside(Database& db) {
    return db.number("SELECT count(*) FROM games WHERE fault IS NOT NULL AND ended_ms IS NULL");
}

void set_voided(Database& db, GameNumber game, bool voided) {
    db.run("UPDATE games SET voided = $2 WHERE number = $1", {game, voided});
}

void set_held(Database& db, GameNumber game, bool held) {
    db.run("UPDATE games SET held = $2 WHERE number = $1", {game, held});
    if (!held) db.run("UPDATE seats SET held_name = NULL, held_studio_id = NULL WHERE game = $1", {game});
}

void note_last_event(Database& db, GameNumber game) {
    db.defer("UPDATE games SET last_event = (SELECT last FROM feed) WHERE number = $1", {game});
}

bool has_expired(Database& db, GameNumber game, std::int64_t last_deleted_event) {
    return db.any("SELECT 1 FROM games WHERE number = $1 AND held = 0 AND last_event <= $2 /*lock FOR UPDATE*/",
                  {game, last_deleted_event});
}

void remove(Database& db, GameNumber game) {
    db.run("DELETE FROM games WHERE number = $1", {game});
}

}  // namespace match3::server::games
