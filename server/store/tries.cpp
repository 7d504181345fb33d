#include "server/store/tries.hpp"

namespace match3::server::tries {

#define TRY_IN_PLAY "(SELECT g.id FROM games g WHERE g.number = t.game AND g.ended_ms IS NULL AND g.fault IS NULL)"

void add(Database& db, GameNumber game, const CompetitionEntry& entry, std::string_view once_for) {
    db.run("INSERT INTO tries (game, entry, competition, once_for) VALUES ($1, $2, $3, $4)",
           {game, entry.number, entry.competition, or_null(once_for)});
}

void add(Database& db, GameNumber game, const PlayerId& player, const CompetitionId& competition) {
    db.run(
        "INSERT INTO tries (game, entry, competition) SELECT $1, number, competition FROM competition_entries "
        "WHERE player = $2 AND competition = (SELECT number FROM competitions WHERE series = $3 AND run = $4)",
        {game, player, competition.series, competition.run});
}

void mark_game(Database& db, GameNumber game, std::string_view competition) {
    db.run("UPDATE games SET competes = 1, competition = $2 WHERE number = $1", {game, or_null(competition)});
}

Usage usage(Database& db, std::int64_t entry) {
    Usage found;
    db.run("SELECT t.state, CASE WHEN t.state = 0 THEN " TRY_IN_PLAY
           " END AS in_play FROM tries t WHERE t.entry = $1 ORDER BY t.game",
           {entry}, [&](const Row& row) {
               const auto in_play = row.maybe<GameId>("in_play");
               if (in_play) found.unfinished = in_play;
               if (in_play || row.as<State>("state") != State::unfinished) ++found.used;
           });
    return found;
}

std::vector<OfGame> of_game(Database& db, GameNumber game) {
    return db.all(
        "SELECT t.entry, t.competition, (SELECT e.player FROM competition_entries e WHERE e.number = t.entry) AS "
        "player "
        "FROM tries t WHERE t.game = $1",
        {game}, [](const Row& row) {
            return OfGame{row.integer("entry"), row.integer("competition"), row.maybe<PlayerId>("player")};
        });
}

void finish(Database& db, std::int64_t entry, GameNumber game, State state, std::int64_t value, std::int64_t utc_ms) {
    db.run("UPDATE tries SET state = $3, value = $4, ended_ms = $5 WHERE entry = $1 AND game = $2",
           {entry, game, state, value, utc_ms});
}

void set_voided(Database& db, GameNumber game, bool voided) {
    db.run("UPDATE tries SET voided = $2 WHERE game = $1", {game, voided});
}

std::vector<TalliedGame> counted(Database& db, std::int64_t entry) {
    return db.all(
        "SELECT value, ended_ms, once_for FROM tries WHERE entry = $1 AND state = $2 AND voided = 0 ORDER BY game",
        {entry, State::counts}, [](const Row& row) {
            return TalliedGame{row.integer("value"), row.integer("ended_ms"), row.text("once_for")};
        });
}

bool any_in_play(Database& db, std::int64_t competition) {
    return db.any("SELECT 1 FROM tries t WHERE t.competition = $1 AND t.state = 0 AND " TRY_IN_PLAY
                  " IS NOT NULL LIMIT 1",
                  {competition});
}

std::string level_bytes(Database& db, const TryLevel& level) {
    return db.bytes("SELECT bytes FROM levels WHERE hash = $1", {Blob{level.hash}});
}

}  // namespace match3::server::tries
