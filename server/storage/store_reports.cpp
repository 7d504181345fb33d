#include "match3/replay/replay.hpp"
#include "server/storage/store.hpp"

namespace match3::server {
namespace {

#define SELECT_LISTINGS                                                                                \
    "SELECT g.number, g.id, g.mode, g.level, g.created_ms, g.ended_ms, g.end_reason, g.void_reason, "  \
    "g.fault IS NOT NULL, g.reference, s.player, p.studio_id, s.verdict, s.score, s.moves, s.stars, "  \
    "s.place, g.leaderboard, g.watchable, p.name, p.bot, p.deleted, s.ranked, s.rating, s.deviation, " \
    "s.rating_change, s.leaderboards, g.order_key IS NOT NULL, g.voided, g.held, "                     \
    "s.held_name, s.held_studio_id, p.trial_games, g.awaits_seats "                                    \
    "FROM games g JOIN seats s ON s.game = g.number JOIN players p ON p.id = s.player WHERE "
#define NEWEST_FIRST " ORDER BY g.number DESC, s.seat"

SeatListing read_seat(const Row& row) {
    const auto count = [&](int column) { return static_cast<std::uint32_t>(row.integer(column)); };
    SeatListing seat{.player = column_as<PlayerId>(row, 10),
                     .studio_id = std::string(row.bytes(11)),
                     .result = {static_cast<Verdict>(row.integer(12)), count(13), count(14), count(15), count(16)},
                     .name = std::string(row.bytes(19)),
                     .bot = row.integer(20) != 0,
                     .deleted = row.integer(21) != 0,
                     .on_trial = row.integer(32) != 0,
                     .ranked = row.integer(22) != 0,
                     .held_name = std::string(row.bytes(30)),
                     .held_studio_id = std::string(row.bytes(31))};
    if (!row.is_null(23)) {
        seat.skill = {from_millionths(row.integer(23)), from_millionths(row.integer(24))};
        seat.rating = rating_of(seat.skill);
    }
    if (row.integer(28) != 0) return seat;
    seat.rating_change = static_cast<std::int32_t>(row.integer(25));
    for (std::string_view rest = row.bytes(26); !rest.empty();) {
        const std::string& id = seat.leaderboards.emplace_back(rest.substr(0, rest.find(' ')));
        rest.remove_prefix(std::min(id.size() + 1, rest.size()));
    }
    return seat;
}

/// A game has a row for each seat.
Database::Visitor into(std::vector<GameListing>& games) {
    return [&](const Row& row) {
        if (games.empty() || games.back().number != row.integer(0)) {
            GameListing& game = games.emplace_back(
                GameListing{row.integer(0), column_as<GameId>(row, 1), static_cast<Mode>(row.integer(2)),
                            std::string(row.bytes(3)), row.integer(4), row.integer(5)});
            if (!row.is_null(6)) game.end_reason = static_cast<EndReason>(row.integer(6));
            if (!row.is_null(7)) game.void_reason = static_cast<VoidReason>(row.integer(7));
            game.damaged = row.integer(8) != 0;
            game.reference = row.bytes(9);
            game.leaderboard = row.bytes(17);
            game.watchable = row.integer(18) != 0;
            game.ordered = row.integer(27) != 0;
            game.voided = row.integer(28) != 0;
            game.held = row.integer(29) != 0;
            game.awaits_seats = row.integer(33) != 0 && !game.end_reason;
            game.rated = !row.is_null(23);
        }
        games.back().seats.push_back(read_seat(row));
    };
}

std::optional<GameListing> only(std::vector<GameListing>& games) {
    return games.empty() ? std::nullopt : std::optional(std::move(games[0]));
}

}  // namespace

std::optional<GameListing> Store::find_game(const GameId& id) {
    std::vector<GameListing> games;
    database_.run(SELECT_LISTINGS "g.id = $1" NEWEST_FIRST, {blob(id)}, into(games));
    return only(games);
}

std::optional<GameListing> Store::find_game(GameNumber number) {
    std::vector<GameListing> games;
    database_.run(SELECT_LISTINGS "g.number = $1" NEWEST_FIRST, {number}, into(games));
    return only(games);
}

std::vector<GameListing> Store::unfinished_games(const PlayerId& player) {
    std::vector<GameListing> games;
    database_.run(SELECT_LISTINGS
                  "g.number IN (SELECT game FROM seats WHERE player = $1 AND verdict IS NULL) "
                  "AND g.fault IS NULL AND g.rules_version <= $2 AND g.record_format <= $3" NEWEST_FIRST,
                  {blob(player), rules_version, replay_version}, into(games));
    return games;
}

std::vector<GameListing> Store::games_before(const PlayerId& player, const std::optional<GameId>& before, int count,
                                             Audience audience) {
    GameNumber limit = INT64_MAX;
    if (before) {
        limit = 0;
        database_.run("SELECT number FROM games WHERE id = $1", {blob(*before)},
                      [&](const Row& row) { limit = row.integer(0); });
    }
    std::vector<GameListing> games;
    database_.run(
        SELECT_LISTINGS
        "g.number IN (SELECT mine.game FROM seats mine JOIN games x ON x.number = mine.game "
        "WHERE mine.player = $1 AND mine.game < $2 AND ($4 = 1 OR (x.fault IS NULL AND x.void_reason IS NULL)) "
        "ORDER BY mine.game DESC LIMIT $3)" NEWEST_FIRST,
        {blob(player), limit, count, std::int64_t{audience == Audience::staff}}, into(games));
    return games;
}

std::vector<GameId> Store::latest_games(const PlayerId& player, int count) {
    std::vector<GameId> ids;
    database_.run(
        "SELECT g.id FROM seats s JOIN games g ON g.number = s.game WHERE s.player = $1 ORDER BY s.game DESC LIMIT $2",
        {blob(player), count}, [&](const Row& row) { ids.push_back(column_as<GameId>(row, 0)); });
    return ids;
}

std::string Store::replay(GameNumber game) {
    std::string file;
    database_.run("SELECT bytes FROM replays WHERE game = $1", {game}, [&](const Row& row) { file = row.bytes(0); });
    return file;
}

}  // namespace match3::server
