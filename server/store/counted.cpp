#include "server/store/counted.hpp"

namespace match3::server::counted {
namespace {

#define SELECT_COUNTED_GAMES                                                                                        \
    "SELECT player, game, day, counts, is_void, level, version, outcome, helped, details FROM counted_games WHERE " \
    "player = $1 AND "
#define SELECT_COUNTED_ITEMS "SELECT player, day, item, counts, earned, spent FROM counted_items WHERE player = $1 AND "
#define NOTHING_COUNTED                                                                                                \
    " WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM counted_games WHERE player = $1) AND NOT EXISTS (SELECT 1 FROM " \
    "counted_items WHERE player = $1)"

CountedItem read_counted_item(const Row& row) {
    return {row.as<PlayerId>("player"), row.integer("day"),    row.text("item"),
            row.flag("counts"),         row.integer("earned"), row.integer("spent")};
}

}  // namespace

CountedGame read_counted_game(const Row& row) {
    return {.player = row.as<PlayerId>("player"),
            .game = row.integer("game"),
            .day = row.integer("day"),
            .counts = row.flag("counts"),
            .is_void = row.flag("is_void"),
            .on = {row.text("level"), row.text("version")},
            .outcome = row.maybe<GameOutcome>("outcome").value_or(GameOutcome::left),
            .helped = row.flag("helped"),
            .details = row.text("details")};
}

std::vector<CountedGame> games_after(Database& db, const PlayerId& player, GameNumber after, int count) {
    return db.all(SELECT_COUNTED_GAMES "game > $2 ORDER BY game LIMIT $3", {player, after, count}, read_counted_game);
}

std::vector<CountedGame> games_on(Database& db, const PlayerId& player, const LevelVersion& on, GameNumber first) {
    // Written as "counts = 1", it could tempt a planner to go through all players' games on the level.
    return db.all(SELECT_COUNTED_GAMES
                  "game >= $2 AND counts <> 0 AND level = $3 AND $4 IN ('', version) ORDER BY game",
                  {player, first, on.level, on.version}, read_counted_game);
}

std::vector<CountedGame> latest_games(Database& db, const PlayerId& player, int count) {
    return db.all(SELECT_COUNTED_GAMES "counts <> 0 AND level IS NOT NULL ORDER BY game DESC LIMIT $2", {player, count},
                  read_counted_game);
}

void put_game(Database& db, const CountedGame& game) {
    const bool in_campaign = !game.on.level.empty();
    db.run(
        "INSERT INTO counted_games (player, game, day, counts, is_void, level, version, outcome, helped, details) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) "
        "ON CONFLICT (player, game) DO UPDATE SET counts = $4, is_void = $5, outcome = $8, helped = $9, details = $10",
        {game.player, game.game, game.day, game.counts, game.is_void, or_null(game.on.level), or_null(game.on.version),
         in_campaign ? SqlValue(game.outcome) : nullptr, in_campaign ? SqlValue(game.helped) : nullptr,
         !game.details.empty() ? SqlValue(Blob{game.details}) : nullptr});
}

void remove_game(Database& db, const PlayerId& player, GameNumber game) {
    db.run("DELETE FROM counted_games WHERE player = $1 AND game = $2", {player, game});
}

Tries tries(Database& db, const PlayerId& player, const LevelVersion& on) {
    const auto read = [](const Row& row) {
        return Tries{row.integer("games"), row.integer("wins"), row.integer("first_game"), row.integer("first_win"),
                     row.integer("tries")};
    };
    return db
        .one(
            "SELECT games, wins, first_game, first_win, tries FROM counted_tries WHERE player = $1 AND level = $2 AND "
            "version = $3",
            {player, on.level, on.version}, read)
        .value_or(Tries{});
}

void put_tries(Database& db, const PlayerId& player, const LevelVersion& on, const Tries& sums) {
    if (sums.games == 0) {
        return db.run("DELETE FROM counted_tries WHERE player = $1 AND level = $2 AND version = $3",
                      {player, on.level, on.version});
    }
    db.run(
        "INSERT INTO counted_tries (player, level, version, games, wins, first_game, first_win, tries) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (player, level, version) "
        "DO UPDATE SET games = $4, wins = $5, first_game = $6, first_win = $7, tries = $8",
        {player, on.level, on.version, sums.games, sums.wins, sums.first_game, sums.first_win, sums.to_first_win});
}

std::vector<std::pair<std::string, std::int64_t>> games_by_level(Database& db, const PlayerId& player) {
    return db.all("SELECT level, games FROM counted_tries WHERE player = $1 AND version = '' ORDER BY level", {player},
                  [](const Row& row) { return std::pair(row.text("level"), row.integer("games")); });
}

std::map<DayNumber, std::int64_t> days(Database& db, const PlayerId& player) {
    std::map<DayNumber, std::int64_t> played;
    db.run("SELECT day, games FROM counted_days WHERE player = $1", {player},
           [&](const Row& row) { played[row.integer("day")] = row.integer("games"); });
    return played;
}

void put_day(Database& db, const PlayerId& player, DayNumber day, std::int64_t games) {
    if (games == 0) return db.run("DELETE FROM counted_days WHERE player = $1 AND day = $2", {player, day});
    db.run(
        "INSERT INTO counted_days (player, day, games) VALUES ($1, $2, $3) ON CONFLICT (player, day) DO UPDATE SET "
        "games = $3",
        {player, day, games});
}

std::optional<LatestGame> latest(Database& db, const PlayerId& player) {
    return db.one("SELECT game, level, version FROM counted_players WHERE player = $1", {player}, [](const Row& row) {
        return LatestGame{row.integer("game"), {row.text("level"), row.text("version")}};
    });
}

void put_latest(Database& db, const PlayerId& player, const LatestGame& game) {
    db.run(
        "INSERT INTO counted_players (player, game, level, version) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT (player) DO UPDATE SET game = $2, level = $3, version = $4",
        {player, game.game, game.on.level, game.on.version});
}

std::optional<CountedItem> item(Database& db, const PlayerId& player, DayNumber day, std::string_view name) {
    return db.one(SELECT_COUNTED_ITEMS "day = $2 AND item = $3", {player, day, name}, read_counted_item);
}

std::vector<CountedItem> items(Database& db, const PlayerId& player, std::optional<bool> but_for, int count) {
    return db.all(SELECT_COUNTED_ITEMS "counts <> $2 LIMIT $3", {player, but_for ? int{*but_for} : -1, count},
                  read_counted_item);
}

void put_item(Database& db, const CountedItem& flow) {
    db.run(
        "INSERT INTO counted_items (player, day, item, counts, earned, spent) VALUES ($1, $2, $3, $4, $5, $6) "
        "ON CONFLICT (player, day, item) DO UPDATE SET counts = $4, earned = $5, spent = $6",
        {flow.player, flow.day, flow.item, flow.counts, flow.earned, flow.spent});
}

void remove_item(Database& db, const CountedItem& flow) {
    db.run("DELETE FROM counted_items WHERE player = $1 AND day = $2 AND item = $3",
           {flow.player, flow.day, flow.item});
}

void erase_rest(Database& db, const PlayerId& player) {
    db.run("DELETE FROM counted_tries" NOTHING_COUNTED, {player});
    db.run("DELETE FROM counted_days" NOTHING_COUNTED, {player});
    db.run("DELETE FROM counted_players" NOTHING_COUNTED, {player});
}

}  // namespace match3::server::counted
