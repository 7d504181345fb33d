#include "server/store/competition_entries.hpp"

#include <charconv>

#include "server/log/text.hpp"

namespace match3::server::competition_entries {
namespace {

#define SELECT_COMPETITION_ENTRIES                                                                              \
    "SELECT e.number, e.competition, e.player, e.band, e.arrival, e.score, e.achieved_ms, e.games, e.settled, " \
    "e.listed, e.final_score, e.final_ms, e.final_place, e.place, e.move, e.prize, e.prize_state, e.changes, "  \
    "p.name, p.studio_id, p.banned + p.hidden + p.deleted AS barred, p.deleted, p.trial_games, "                \
    "(SELECT 1 FROM suspects s WHERE s.player = e.player AND s.flagged > s.cleared) AS flagged "                \
    "FROM competition_entries e LEFT JOIN players p ON p.id = e.player WHERE "

std::string prize_text(const Items& prize) {
    std::string text;
    for (const auto& [item, amount] : prize) text += (text.empty() ? "" : " ") + item + "=" + std::to_string(amount);
    return text;
}

Items prize_in(std::string_view text) {
    Items prize;
    for (const std::string& part : split_list(text)) {
        const std::size_t sign = std::min(part.find('='), part.size() - 1);
        std::from_chars(part.data() + sign + 1, part.data() + part.size(), prize[part.substr(0, sign)]);
    }
    return prize;
}

CompetitionEntry read_competition_entry(const Row& row) {
    return {.number = row.integer("number"),
            .competition = row.integer("competition"),
            .player = row.flag("deleted") ? std::nullopt : row.maybe<PlayerId>("player"),
            .band = row.integer("band"),
            .arrival = row.integer("arrival"),
            .current = {row.integer("score"), row.integer("achieved_ms"), row.integer("games")},
            .settled = row.flag("settled"),
            .at_payout = {row.integer("final_score"), row.integer("final_ms"), row.flag("listed")},
            .place_at_payout = row.integer("final_place"),
            .placing = {row.integer("place"), prize_in(row.bytes("prize")), row.as<int>("move")},
            .prize_state = row.as<PrizeState>("prize_state"),
            .changes = row.integer("changes"),
            .name = row.text("name"),
            .studio_id = row.flag("deleted") ? "" : row.text("studio_id"),
            .in_good_standing = !row.is_null("barred") && !row.flag("barred"),
            .on_trial = row.flag("trial_games"),
            .flagged = row.flag("flagged")};
}

Arrival read_arrival(const Row& row) {
    return {row.integer("band"), row.integer("arrival")};
}

}  // namespace

std::optional<CompetitionEntry> find(Database& db, std::int64_t number) {
    return db.one(SELECT_COMPETITION_ENTRIES "e.number = $1", {number}, read_competition_entry);
}

std::optional<CompetitionEntry> of(Database& db, const PlayerId& player, std::int64_t competition) {
    return db.one(SELECT_COMPETITION_ENTRIES "e.player = $1 AND e.competition = $2", {player, competition},
                  read_competition_entry);
}

Entries before(Database& db, const PlayerId& player, std::int64_t competition, int count) {
    return db.all(SELECT_COMPETITION_ENTRIES
                  "e.player = $1 AND e.competition < $2 ORDER BY e.competition DESC LIMIT $3",
                  {player, competition, count}, read_competition_entry);
}

std::optional<CompetitionEntry> latest_in(Database& db, const PlayerId& player, std::string_view series) {
    return db.one(SELECT_COMPETITION_ENTRIES
                  "e.player = $1 AND (SELECT c.series FROM competitions c WHERE c.number = e.competition "
                  "AND c.stage NOT IN ($3, $4)) = $2 ORDER BY e.competition DESC LIMIT 1",
                  {player, series, CompetitionStage::refunding, CompetitionStage::cancelled}, read_competition_entry);
}

std::int64_t count_in(Database& db, std::int64_t competition) {
    return db.number("SELECT count(*) FROM competition_entries WHERE competition = $1", {competition});
}

void join(Database& db, std::int64_t competition, const PlayerId& player, std::int64_t band) {
    db.run("INSERT INTO competition_entries (competition, player, band) VALUES ($1, $2, $3)",
           {competition, player, band});
    // This is the lock. The statement after it sees what the last holder did.
    if (db.has_other_writers()) db.defer("UPDATE competition_joins SET joins = joins + 1", {});
    db.defer(
        "UPDATE competition_entries SET arrival = coalesce((SELECT e.arrival + 1 FROM competition_entries e "
        "WHERE e.competition = $1 AND e.band = $3 AND e.arrival >= 0 ORDER BY e.arrival DESC LIMIT 1), 0) "
        "WHERE player = $2 AND competition = $1",
        {competition, player, band});
}

void compete_until(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    db.run("UPDATE players SET competes_until_ms = $2 WHERE id = $1 AND competes_until_ms < $2", {player, utc_ms});
}

void add_to_season(Database& db, std::int64_t competition, const PlayerId& player, const EntryScore& score) {
    db.run("INSERT INTO competition_entries (competition, player, band, score, games) VALUES ($1, $2, 0, $3, $4)",
           {competition, player, score.score, score.games});
}

void set_score(Database& db, std::int64_t number, const EntryScore& score) {
    db.run("UPDATE competition_entries SET score = $2, achieved_ms = $3, games = $4 WHERE number = $1",
           {number, score.score, score.achieved_ms, score.games});
}

void settle(Database& db, const CompetitionEntry& entry) {
    const std::string prize = prize_text(entry.placing.prize);
    db.run(
        "UPDATE competition_entries SET settled = 1, listed = $2, final_score = $3, final_ms = $4, final_place = $5, "
        "place = $6, move = $7, prize = $8, prize_state = $9, changes = $10 WHERE number = $1",
        {entry.number, entry.at_payout.listed, entry.at_payout.score, entry.at_payout.achieved_ms,
         entry.place_at_payout, entry.placing.place, entry.placing.move, or_null(prize), entry.prize_state,
         entry.changes});
}

Entries arrived(Database& db, std::int64_t competition, Arrival first, std::int64_t count) {
    return db.all(SELECT_COMPETITION_ENTRIES
                  "e.competition = $1 AND e.band = $2 AND e.arrival >= $3 AND e.arrival < $4 ORDER BY e.arrival",
                  {competition, first.band, first.number, first.number + count}, read_competition_entry);
}

std::optional<Arrival> next_arrival(Database& db, std::int64_t competition, Arrival from) {
    return db.one(
        "SELECT band, arrival FROM competition_entries WHERE competition = $1 AND (band, arrival) >= ($2, $3) "
        "ORDER BY band, arrival LIMIT 1",
        {competition, from.band, from.number}, read_arrival);
}

std::optional<Arrival> first_unsettled(Database& db, std::int64_t competition) {
    return db.one(
        "SELECT band, arrival FROM competition_entries WHERE competition = $1 AND settled = 0 "
        "ORDER BY band, arrival LIMIT 1",
        {competition}, read_arrival);
}

Entries best_unsettled(Database& db, std::int64_t competition, int count) {
    return db.all(SELECT_COMPETITION_ENTRIES
                  "e.competition = $1 AND e.band = 0 AND e.settled = 0 ORDER BY e.score DESC, e.number DESC LIMIT $2",
                  {competition, count}, read_competition_entry);
}

Entries standings_after(Database& db, std::int64_t competition, const CompetitionEntry* last, int count) {
    return db.all(
        SELECT_COMPETITION_ENTRIES
        "e.competition = $1 AND e.band = 0 AND e.final_place > 0 AND (e.final_score, e.number) < ($2, $3) "
        "ORDER BY e.final_score DESC, e.number DESC LIMIT $4",
        {competition, last != nullptr ? last->at_payout.score : INT64_MAX, last != nullptr ? last->number : 0, count},
        read_competition_entry);
}

std::optional<CompetitionEntry> last_placed(Database& db, std::int64_t competition) {
    return db.one(SELECT_COMPETITION_ENTRIES
                  "e.competition = $1 AND e.band = 0 AND e.final_place > 0 ORDER BY e.final_score, e.number LIMIT 1",
                  {competition}, read_competition_entry);
}

std::int64_t placed_above(Database& db, const CompetitionEntry& entry, std::int64_t score) {
    return db.number(
        "SELECT count(*) FROM competition_entries WHERE competition = $1 AND band = 0 AND final_place > 0 "
        "AND final_score > $2 AND number <> $3",
        {entry.competition, score, entry.number});
}

Entries held_after(Database& db, std::int64_t number, int count) {
    return db.all(SELECT_COMPETITION_ENTRIES "e.prize_state = 2 AND e.number > $1 ORDER BY e.number LIMIT $2",
                  {number, count}, read_competition_entry);
}

std::int64_t count_held(Database& db, std::int64_t competition) {
    // Few are held. The sum keeps a planner from going through all of the competition's instead.
    return db.number("SELECT count(*) FROM competition_entries WHERE prize_state = 2 AND competition + 0 = $1",
                     {competition});
}

std::optional<CompetitionEntry> held_for_no_cause(Database& db) {
    return db.one(SELECT_COMPETITION_ENTRIES
                  "e.number = (SELECT h.number FROM competition_entries h WHERE h.prize_state = 2 "
                  "AND (SELECT q.banned + q.hidden + q.deleted FROM players q WHERE q.id = h.player) = 0 "
                  "AND (SELECT 1 FROM suspects s WHERE s.player = h.player AND s.flagged > s.cleared) IS NULL "
                  "ORDER BY h.number LIMIT 1)",
                  {}, read_competition_entry);
}

bool forget_some(Database& db, const PlayerId& player, int count) {
    const int deleted = db.count_rows(
        "DELETE FROM tries WHERE (entry, game) IN (SELECT t.entry, t.game FROM competition_entries e "
        "JOIN tries t ON t.entry = e.number WHERE e.player = $1 LIMIT $2) RETURNING 1",
        {player, count});
    if (deleted == count) return true;
    // Nobody is left to release a prize to.
    return db.count_rows(
               "UPDATE competition_entries SET player = NULL, "
               "prize_state = CASE WHEN prize_state = $3 THEN $4 ELSE prize_state END "
               "WHERE number IN (SELECT number FROM competition_entries WHERE player = $1 LIMIT $2) RETURNING 1",
               {player, count, PrizeState::held, PrizeState::withheld}) == count;
}

}  // namespace match3::server::competition_entries
