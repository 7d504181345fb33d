#include "server/store/evidence.hpp"

#include <algorithm>

#include "server/domain/actions.hpp"
#include "server/domain/feed.hpp"
#include "server/domain/modes.hpp"

namespace match3::server::evidence {

#define APPLY_CLEARS                                                                  \
    "UPDATE suspects SET cleared = (SELECT coalesce(max(feed_last), 0) FROM actions " \
    "WHERE subject = $1 AND kind = $2 AND undoes IS NULL AND undone_by IS NULL) WHERE player = $1"

Stretch next_stretch(Database& db, int max_events, int max_games, bool practice) {
    Stretch stretch;
    db.run("SELECT e.position, f.last, f.deleted FROM examined e, feed f", {}, [&](const Row& row) {
        stretch.from = row.integer("position");
        stretch.to = std::min(std::max(stretch.from, row.integer("deleted")) + max_events, row.integer("last"));
    });
    std::int64_t skipped_modes = 0;
    for (const ModeSpec& spec : mode_specs()) {
        if (spec.practice && !practice) skipped_modes |= std::int64_t{1} << static_cast<int>(spec.mode);
    }
    stretch.games = db.all(
        "SELECT e.position, e.game FROM events e JOIN games g ON g.number = e.game "
        "WHERE e.position > $1 AND e.position <= $2 AND e.kind = $3 "
        "AND ((($4 >> CAST(g.mode AS INT)) & 1) = 0 OR g.order_key IS NOT NULL OR g.competes = 1) "
        "ORDER BY e.position LIMIT $5",
        {stretch.from, stretch.to, EventKind::game_finished, skipped_modes, max_games}, [](const Row& row) {
            return FinishedGame{row.integer("position"), row.integer("game")};
        });
    if (std::ssize(stretch.games) == max_games) stretch.to = stretch.games.back().position;
    stretch.next_ms = db.one("SELECT time_ms FROM events WHERE position > $1 ORDER BY position LIMIT 1", {stretch.to},
                             [](const Row& row) { return row.integer("time_ms"); });
    return stretch;
}

bool advance(Database& db, std::int64_t from, std::int64_t to) {
    return db.any("UPDATE examined SET position = $2 WHERE position = $1 RETURNING 1", {from, to});
}

void add_finding(Database& db, const StoredFinding& finding) {
    db.run(
        "INSERT INTO findings (player, position, game, seat, counts) SELECT p.id, $2, g.number, $4, $5 "
        "FROM players p, games g WHERE p.id = $1 AND p.deleted = 0 AND g.number = $3 /*lock FOR KEY SHARE OF p*/",
        {finding.player, finding.of.position, finding.of.game, finding.seat, Blob{finding.counts}});
}

void add_flag(Database& db, const PlayerId& player, const Flag& flag) {
    db.defer(
        "INSERT INTO flags (player, signal, position, time_ms, game, strength, sentence) "
        "VALUES ($1, $2, (SELECT last FROM feed), $3, $4, $5, $6) ON CONFLICT (player, signal) DO UPDATE SET "
        "position = excluded.position, time_ms = $3, game = $4, strength = $5, sentence = $6",
        {player, flag.signal, flag.utc_ms, flag.game, millionths(flag.strength), flag.sentence});
    db.defer(
        "INSERT INTO suspects (player, flagged) VALUES ($1, (SELECT last FROM feed)) "
        "ON CONFLICT (player) DO UPDATE SET flagged = excluded.flagged",
        {player});
}

void apply_clears(Database& db, const PlayerId& player) {
    db.run(APPLY_CLEARS, {player, ActionKind::clear});
}

void extend_clear(Database& db, std::int64_t action, const PlayerId& player) {
    db.defer("UPDATE actions SET feed_last = (SELECT last FROM feed) - 1 WHERE number = $1", {action});
    db.defer(APPLY_CLEARS, {player, ActionKind::clear});
}

bool erase_findings(Database& db, const PlayerId& player, int count) {
    return db.count_rows(
               "DELETE FROM findings WHERE player = $1 AND position <= (SELECT max(position) FROM "
               "(SELECT position FROM findings WHERE player = $1 ORDER BY position LIMIT $2) AS slice) RETURNING 1",
               {player, count}) == count;
}

void erase_flags(Database& db, const PlayerId& player) {
    // After any flag that this transaction has raised.
    db.defer("DELETE FROM flags WHERE player = $1", {player});
    db.defer("DELETE FROM suspects WHERE player = $1", {player});
}

std::int64_t cleared(Database& db, const PlayerId& player) {
    return db.number("SELECT cleared FROM suspects WHERE player = $1", {player});
}

std::vector<std::string> counts(Database& db, const PlayerId& player, int count) {
    auto found =
        db.all("SELECT counts FROM findings WHERE player = $1 AND position > $2 ORDER BY position DESC LIMIT $3",
               {player, cleared(db, player), count}, [](const Row& row) { return row.text("counts"); });
    std::reverse(found.begin(), found.end());
    return found;
}

std::vector<ListedFinding> findings(Database& db, const PlayerId& player, int count) {
    auto found = db.all(
        "SELECT f.counts, f.seat, g.id, g.mode, g.level, g.ended_ms, g.voided "
        "FROM findings f JOIN games g ON g.number = f.game "
        "WHERE f.player = $1 AND f.position > $2 ORDER BY f.position DESC LIMIT $3",
        {player, cleared(db, player), count}, [](const Row& row) {
            return ListedFinding{row.text("counts"),   row.as<Seat>("seat"), row.as<GameId>("id"),
                                 row.as<Mode>("mode"), row.text("level"),    row.integer("ended_ms"),
                                 row.flag("voided")};
        });
    std::reverse(found.begin(), found.end());
    return found;
}

std::vector<Flag> flags(Database& db, const PlayerId& player) {
    return db.all(
        "SELECT signal, time_ms, game, strength, sentence FROM flags WHERE player = $1 AND position > $2 ORDER BY "
        "signal",
        {player, cleared(db, player)}, [](const Row& row) {
            return Flag{row.as<int>("signal"), row.integer("time_ms"), row.as<GameId>("game"),
                        from_millionths(row.integer("strength")), row.text("sentence")};
        });
}

bool is_flagged(Database& db, const PlayerId& player) {
    return db.any("SELECT 1 FROM suspects WHERE player = $1 AND flagged > cleared", {player});
}

std::vector<Suspect> flagged(Database& db, std::int64_t before, int count) {
    return db.all(
        "SELECT player, flagged FROM suspects WHERE flagged > cleared AND flagged < $1 ORDER BY flagged DESC LIMIT $2",
        {before, count}, [](const Row& row) {
            return Suspect{row.as<PlayerId>("player"), row.integer("flagged")};
        });
}

}  // namespace match3::server::evidence
