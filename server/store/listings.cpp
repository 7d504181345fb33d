#include "server/store/listings.hpp"

#include "match3/replay/replay.hpp"
#include "server/log/text.hpp"

namespace match3::server::listings {
namespace {

#define SELECT_LISTINGS                                                                                           \
    "SELECT g.number, g.id, g.mode, g.level, g.created_ms, g.ended_ms, g.end_reason, g.void_reason, g.fault, "    \
    "g.reference, g.leaderboard, g.watchable, g.order_key, g.voided, g.held, g.awaits_seats, "                    \
    "g.competes, g.competition, "                                                                                 \
    "length(g.stakes) AS stakes, "                                                                                \
    "s.player, s.verdict, s.score, s.moves, s.stars, s.place, s.ranked, s.rating, s.deviation, s.rating_change, " \
    "g.challenge, "                                                                                               \
    "s.leaderboards, s.held_name, s.held_studio_id, p.studio_id, p.name, p.bot, p.deleted, p.trial_games "        \
    "FROM games g JOIN seats s ON s.game = g.number JOIN players p ON p.id = s.player WHERE "
#define NEWEST_FIRST " ORDER BY g.number DESC, s.seat"
#define SELECT_UNFINISHED(PLAYER)                                                \
    SELECT_LISTINGS "g.number IN (SELECT game FROM seats WHERE player = " PLAYER \
                    " AND verdict IS NULL) "                                     \
                    "AND g.fault IS NULL AND g.rules_version <= $2 AND g.record_format <= $3" NEWEST_FIRST

SeatListing read_seat(const Row& row) {
    const auto count = [&](std::string_view column) { return row.as<std::uint32_t>(column); };
    SeatListing seat{
        .player = row.as<PlayerId>("player"),
        .studio_id = row.text("studio_id"),
        .result = {row.as<Verdict>("verdict"), count("score"), count("moves"), count("stars"), count("place")},
        .name = row.text("name"),
        .bot = row.flag("bot"),
        .deleted = row.flag("deleted"),
        .on_trial = row.flag("trial_games"),
        .ranked = row.flag("ranked"),
        .held_name = row.text("held_name"),
        .held_studio_id = row.text("held_studio_id")};
    if (!row.is_null("rating")) {
        seat.skill = {from_millionths(row.integer("rating")), from_millionths(row.integer("deviation"))};
        seat.rating = rating_of(seat.skill);
    }
    if (row.flag("voided")) return seat;
    seat.rating_change = row.as<std::int32_t>("rating_change");
    seat.leaderboards = split_list(row.bytes("leaderboards"));
    return seat;
}

GameListing read_game(const Row& row) {
    return {.number = row.integer("number"),
            .id = row.as<GameId>("id"),
            .mode = row.as<Mode>("mode"),
            .level = row.text("level"),
            .created_ms = row.integer("created_ms"),
            .ended_ms = row.integer("ended_ms"),
            .end_reason = row.maybe<EndReason>("end_reason"),
            .void_reason = row.maybe<VoidReason>("void_reason"),
            .damaged = !row.is_null("fault"),
            .reference = row.text("reference"),
            .leaderboard = row.text("leaderboard"),
            .watchable = row.flag("watchable"),
            .rated = !row.is_null("rating"),
            .ordered = !row.is_null("order_key"),
            .voided = row.flag("voided"),
            .held = row.flag("held"),
            .awaits_seats = row.flag("awaits_seats") && row.is_null("end_reason"),
            .challenge = row.maybe<Bytes<16>>("challenge"),
            .has_stakes = !row.is_null("stakes"),
            .competes = row.flag("competes"),
            .competition = row.text("competition")};
}

/// A game has a row for each seat.
std::vector<GameListing> select(Database& db, const char* sql, Database::Arguments arguments) {
    std::vector<GameListing> games;
    db.run(sql, arguments, [&](const Row& row) {
        if (games.empty() || games.back().number != row.integer("number")) games.push_back(read_game(row));
        games.back().seats.push_back(read_seat(row));
    });
    return games;
}

std::optional<GameListing> only(std::vector<GameListing> games) {
    return games.empty() ? std::nullopt : std::optional(std::move(games[0]));
}

}  // namespace

std::optional<GameListing> find(Database& db, const GameId& id) {
    return only(select(db, SELECT_LISTINGS "g.id = $1" NEWEST_FIRST, {id}));
}

std::optional<GameListing> find(Database& db, GameNumber number) {
    return only(select(db, SELECT_LISTINGS "g.number = $1" NEWEST_FIRST, {number}));
}

std::vector<GameListing> unfinished(Database& db, const PlayerId& player) {
    return select(db, SELECT_UNFINISHED("$1"), {player, rules_version, replay_version});
}

std::vector<GameListing> unfinished(Database& db, const Hash& token_hash) {
    return select(db, SELECT_UNFINISHED("(SELECT player FROM tokens WHERE hash = $1)"),
                  {token_hash, rules_version, replay_version});
}

std::vector<GameListing> before(Database& db, const PlayerId& player, const std::optional<GameId>& game, int count,
                                Audience audience) {
    const GameNumber limit = game ? db.number("SELECT number FROM games WHERE id = $1", {*game}) : INT64_MAX;
    return select(
        db,
        SELECT_LISTINGS
        "g.number IN (SELECT mine.game FROM seats mine JOIN games x ON x.number = mine.game "
        "WHERE mine.player = $1 AND mine.game < $2 AND ($4 = 1 OR (x.fault IS NULL AND x.void_reason IS NULL)) "
        "ORDER BY mine.game DESC LIMIT $3)" NEWEST_FIRST,
        {player, limit, count, audience == Audience::staff});
}

}  // namespace match3::server::listings
