#include "server/store/competitions.hpp"

#include "server/store/feed.hpp"

namespace match3::server::competitions {
namespace {

#define SELECT_COMPETITIONS                                                                                   \
    "SELECT number, series, run, terms, starts_ms, ends_ms, stage, feed_mark, reset_after, placed, entries, " \
    "pruned FROM competitions "

std::vector<Competition> select_competitions(Database& db, const char* sql, Database::Arguments arguments) {
    std::vector<Competition> found;
    db.run(sql, arguments, [&](const Row& row) {
        auto terms = decode_competition_terms(row.bytes("terms"));
        if (!terms) return;
        found.push_back({.number = row.integer("number"),
                         .id = {row.text("series"), row.integer("run")},
                         .terms = std::move(*terms),
                         .times = {row.integer("starts_ms"), row.integer("ends_ms")},
                         .stage = row.as<CompetitionStage>("stage"),
                         .feed_mark = row.integer("feed_mark"),
                         .reset_after = row.maybe<PlayerId>("reset_after"),
                         .placed = row.integer("placed"),
                         .entries = row.integer("entries"),
                         .pruned = row.flag("pruned")});
    });
    return found;
}

std::optional<Competition> select_competition(Database& db, const char* sql, Database::Arguments arguments) {
    std::vector<Competition> found = select_competitions(db, sql, arguments);
    return found.empty() ? std::nullopt : std::optional(std::move(found[0]));
}

}  // namespace

std::optional<Competition> find(Database& db, const CompetitionId& id) {
    return select_competition(db, SELECT_COMPETITIONS "WHERE series = $1 AND run = $2", {id.series, id.run});
}

std::optional<Competition> find(Database& db, std::int64_t number) {
    return select_competition(db, SELECT_COMPETITIONS "WHERE number = $1", {number});
}

std::optional<Competition> lock(Database& db, std::int64_t number) {
    return select_competition(db, SELECT_COMPETITIONS "WHERE number = $1 /*lock FOR NO KEY UPDATE*/", {number});
}

bool hold_stage(Database& db, std::int64_t number, CompetitionStage latest) {
    return db.any("SELECT 1 FROM competitions WHERE number = $1 AND stage <= $2 /*lock FOR SHARE*/", {number, latest});
}

std::vector<Competition> under_way(Database& db) {
    return select_competitions(db, SELECT_COMPETITIONS "WHERE stage < 7 ORDER BY number", {});
}

std::vector<Competition> before(Database& db, std::int64_t number, int count) {
    return select_competitions(db, SELECT_COMPETITIONS "WHERE number < $1 ORDER BY number DESC LIMIT $2",
                               {number, count});
}

std::optional<LastRun> last_run(Database& db, std::string_view series) {
    return db.one("SELECT run, starts_ms, ends_ms, stage FROM competitions WHERE series = $1 ORDER BY run DESC LIMIT 1",
                  {series}, [](const Row& row) {
                      return LastRun{row.integer("run"),
                                     {row.integer("starts_ms"), row.integer("ends_ms")},
                                     row.as<CompetitionStage>("stage")};
                  });
}

bool add(Database& db, const Competition& competition) {
    return db.any(
        "INSERT INTO competitions (series, run, terms, starts_ms, ends_ms, stage) VALUES ($1, $2, $3, $4, $5, $6) "
        "ON CONFLICT DO NOTHING RETURNING 1",
        {competition.id.series, competition.id.run, Blob{encode_competition_terms(competition.terms)},
         competition.times.starts_ms, competition.times.ends_ms, CompetitionStage::open});
}

void update(Database& db, const Competition& competition) {
    db.run(
        "UPDATE competitions SET stage = $2, ends_ms = $3, reset_after = $4, placed = $5, entries = $6 WHERE number = "
        "$1",
        {competition.number, competition.stage, competition.times.ends_ms, competition.reset_after, competition.placed,
         competition.entries});
}

void mark_feed(Database& db, std::int64_t number) {
    if (db.has_other_writers()) feed::place_waiting(db);
    db.defer("UPDATE competitions SET feed_mark = (SELECT last FROM feed) WHERE number = $1", {number});
}

std::int64_t examined_position(Database& db) {
    return db.number("SELECT position FROM examined");
}

bool prune_some(Database& db, std::int64_t ended_before_ms, int count) {
    const std::int64_t number = db.number(
        "SELECT number FROM competitions WHERE stage >= 7 AND pruned < 2 AND ends_ms < $1 ORDER BY ends_ms LIMIT 1",
        {ended_before_ms});
    if (number == 0) return false;
    const int deleted = db.count_rows(
        "DELETE FROM tries WHERE (entry, game) IN (SELECT entry, game FROM tries WHERE competition = $1 LIMIT $2) "
        "RETURNING 1",
        {number, count});
    db.run("UPDATE competitions SET pruned = $2 WHERE number = $1", {number, deleted == count ? 1 : 2});
    return true;
}

}  // namespace match3::server::competitions
