#include <spdlog/spdlog.h>

#include "match3/replay/replay.hpp"
#include "server/storage/store.hpp"

namespace match3::server {
namespace {

#define SELECT_LISTINGS                                                                      \
    "SELECT g.id, g.mode, g.level, g.created_ms, g.end_reason, s.verdict, s.score, s.moves " \
    "FROM seats s JOIN games g ON g.number = s.game WHERE s.player = $1 AND g.fault IS NULL "

Database::Visitor into(std::vector<GameListing>& games) {
    return [&](const Row& row) {
        GameListing& game = games.emplace_back(GameListing{column_as<GameId>(row, 0), static_cast<Mode>(row.integer(1)),
                                                           std::string(row.bytes(2)), row.integer(3)});
        if (row.is_null(4)) return;
        game.reason = static_cast<EndReason>(row.integer(4));
        game.result = {static_cast<Verdict>(row.integer(5)), static_cast<std::uint32_t>(row.integer(6)),
                       static_cast<std::uint32_t>(row.integer(7))};
    };
}

Database::Visitor into(std::vector<GameId>& ids) {
    return [&](const Row& row) { ids.push_back(column_as<GameId>(row, 0)); };
}

}  // namespace

GameNumber Store::add_game(Epoch epoch, const Opening& opening, std::string_view level_bytes,
                           std::string_view request_key, std::int64_t utc_ms) {
    database_.run("INSERT INTO levels (hash, bytes) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                  {blob(opening.level_hash), Blob{level_bytes}});
    std::string record;
    append(record, opening);
    GameNumber number = 0;
    database_.run(
        "INSERT INTO games (id, mode, level, level_hash, rules_version, created_ms, touched_ms, epoch, record, "
        "record_format) "
        "VALUES ($1, $2, $3, $4, $5, $6, $6, $7, $8, $9) RETURNING number",
        {blob(opening.game), static_cast<std::int64_t>(opening.mode), opening.level_id, blob(opening.level_hash),
         opening.rules, utc_ms, epoch, Blob{record}, replay_version},
        [&](const Row& row) { number = row.integer(0); });
    for (Seat seat = 0; seat < static_cast<Seat>(opening.players.size()); ++seat) {
        database_.run("INSERT INTO seats (game, seat, player, request_key) VALUES ($1, $2, $3, nullif($4, ''))",
                      {number, seat, blob(opening.players[seat]), seat == 0 ? request_key : std::string_view()});
    }
    return number;
}

std::optional<GameId> Store::find_request(const PlayerId& player, std::string_view request_key) {
    std::vector<GameId> ids;
    database_.run(
        "SELECT g.id FROM seats s JOIN games g ON g.number = s.game WHERE s.player = $1 AND s.request_key = $2",
        {blob(player), request_key}, into(ids));
    return ids.empty() ? std::nullopt : std::optional(ids[0]);
}

std::vector<GameListing> Store::unfinished_games(const PlayerId& player) {
    std::vector<GameListing> games;
    database_.run(SELECT_LISTINGS
                  "AND s.verdict IS NULL AND g.rules_version = $2 AND g.record_format <= $3 ORDER BY s.game DESC",
                  {blob(player), rules_version, replay_version}, into(games));
    return games;
}

std::vector<GameListing> Store::games_before(const PlayerId& player, const std::optional<GameId>& before, int count) {
    GameNumber limit = INT64_MAX;
    if (before) {
        limit = 0;
        database_.run("SELECT number FROM games WHERE id = $1", {blob(*before)},
                      [&](const Row& row) { limit = row.integer(0); });
    }
    std::vector<GameListing> games;
    database_.run(SELECT_LISTINGS "AND s.game < $2 ORDER BY s.game DESC LIMIT $3", {blob(player), limit, count},
                  into(games));
    return games;
}

std::optional<std::string> Store::replay(const PlayerId& player, const GameId& game) {
    std::optional<std::string> file;
    database_.run(
        "SELECT r.bytes FROM games g JOIN seats s ON s.game = g.number LEFT JOIN replays r ON r.game = g.number "
        "WHERE g.id = $1 AND s.player = $2",
        {blob(game), blob(player)}, [&](const Row& row) { file = row.bytes(0); });
    return file;
}

std::optional<StoredGame> Store::claim(Epoch epoch, const GameId& id) {
    std::optional<StoredGame> game;
    bool to_own = false;
    database_.run(
        "SELECT g.number, g.fault, l.bytes, g.record, r.bytes, g.clock_stopped, g.end_reason, g.rules_version, "
        "g.record_format "
        "FROM games g LEFT JOIN levels l ON l.hash = g.level_hash LEFT JOIN replays r ON r.game = g.number "
        "WHERE g.id = $1 AND (g.epoch IS NULL OR g.epoch = $2)",
        {blob(id), epoch}, [&](const Row& row) {
            game = {row.integer(0), std::string(row.bytes(1))};
            game->too_new = row.integer(7) != rules_version || row.integer(8) > replay_version;
            if (!game->fault.empty() || game->too_new) return;
            game->level = row.bytes(2);
            game->record = row.bytes(3);
            game->replay = row.bytes(4);
            game->clock_stopped = GameTime(row.integer(5));
            to_own = row.is_null(6);
        });
    if (to_own) {
        database_.run("UPDATE games SET epoch = $2 WHERE number = $1", {game->number, epoch});
    }
    return game;
}

std::vector<GameId> Store::released_with_deadlines() {
    std::vector<GameId> ids;
    database_.run("SELECT id FROM games WHERE has_deadline = 1 AND epoch IS NULL", {}, into(ids));
    return ids;
}

std::vector<GameId> Store::released_before(std::int64_t touched_ms, int count) {
    std::vector<GameId> ids;
    database_.run(
        "SELECT id FROM games WHERE epoch IS NULL AND end_reason IS NULL AND fault IS NULL AND touched_ms < $1 "
        "AND rules_version = $2 AND record_format <= $3 LIMIT $4",
        {touched_ms, rules_version, replay_version, count}, into(ids));
    return ids;
}

void Store::start_clock(GameNumber game, std::int64_t origin) {
    database_.run("UPDATE games SET has_deadline = 1, clock_origin = $2 WHERE number = $1 AND fault IS NULL",
                  {game, origin});
}

void Store::release(GameNumber game) {
    database_.run("UPDATE games SET epoch = NULL WHERE number = $1", {game});
}

void Store::set_aside(GameNumber game, std::string_view fault) {
    database_.run(
        "UPDATE games SET fault = $2, epoch = NULL, has_deadline = 0 WHERE number = $1 AND fault IS NULL RETURNING id",
        {game, fault},
        [&](const Row& row) { spdlog::error("game {} is set aside: {}", to_hex(column_as<GameId>(row, 0)), fault); });
}

void Store::remove(GameNumber game) {
    database_.run("DELETE FROM games WHERE number = $1", {game});
}

bool Store::finish(const Addition& last, const Opening& opening, const Ending& ending, std::string_view level_bytes,
                   const SigningKey& key, std::int64_t utc_ms) {
    const auto record = extended_record(last.game, {last});
    if (!record) return false;
    const std::string file = make_replay(level_bytes, *record, key);
    database_.run("INSERT INTO replays (game, bytes) VALUES ($1, $2)", {last.game, Blob{file}});
    database_.run(
        "UPDATE games SET end_reason = $2, touched_ms = $3, record = $4, epoch = NULL, has_deadline = 0, "
        "clock_origin = NULL WHERE number = $1",
        {last.game, static_cast<std::int64_t>(ending.reason), utc_ms, Blob{}});
    for (Seat seat = 0; seat < static_cast<Seat>(ending.seats.size()); ++seat) {
        const SeatResult& result = ending.seats[seat];
        database_.run("UPDATE seats SET verdict = $3, score = $4, moves = $5 WHERE game = $1 AND seat = $2",
                      {last.game, seat, static_cast<std::int64_t>(result.verdict), result.score, result.moves});
        if (opening.mode != Mode::campaign || result.verdict != Verdict::won) continue;
        database_.run(
            "INSERT INTO progress (player, level, best_score) VALUES ($1, $2, $3) ON CONFLICT (player, level) "
            "DO UPDATE SET best_score = excluded.best_score WHERE excluded.best_score > progress.best_score",
            {blob(opening.players[seat]), opening.level_id, result.score});
    }
    return true;
}

}  // namespace match3::server
