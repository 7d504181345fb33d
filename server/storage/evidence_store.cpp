#include "server/storage/evidence_store.hpp"

#include <algorithm>

namespace match3::server {

Stretch EvidenceStore::next_stretch(int max_events, int max_games, bool practice) {
    Stretch stretch;
    database_.run("SELECT e.position, f.last, f.deleted FROM examined e, feed f", {}, [&](const Row& row) {
        stretch.from = row.integer(0);
        stretch.to = std::min(std::max(stretch.from, row.integer(2)) + max_events, row.integer(1));
    });
    database_.run(
        "SELECT e.position, e.game FROM events e JOIN games g ON g.number = e.game "
        "WHERE e.position > $1 AND e.position <= $2 AND e.kind = $3 AND (g.mode <> $4 OR g.order_key IS NOT NULL) "
        "ORDER BY e.position LIMIT $5",
        {stretch.from, stretch.to, static_cast<std::int64_t>(EventKind::game_finished),
         practice ? 0 : static_cast<std::int64_t>(Mode::solo), max_games},
        [&](const Row& row) {
            stretch.games.push_back({row.integer(0), row.integer(1)});
        });
    if (std::ssize(stretch.games) == max_games) stretch.to = stretch.games.back().position;
    database_.run("SELECT time_ms FROM events WHERE position > $1 ORDER BY position LIMIT 1", {stretch.to},
                  [&](const Row& row) { stretch.next_ms = row.integer(0); });
    return stretch;
}

bool EvidenceStore::advance(std::int64_t from, std::int64_t to) {
    bool advanced = false;
    database_.run("UPDATE examined SET position = $2 WHERE position = $1 RETURNING 1", {from, to},
                  [&](const Row&) { advanced = true; });
    return advanced;
}

void EvidenceStore::add_finding(const StoredFinding& finding) {
    database_.run(
        "INSERT INTO findings (player, position, game, seat, counts) SELECT p.id, $2, g.number, $4, $5 "
        "FROM players p, games g WHERE p.id = $1 AND p.deleted = 0 AND g.number = $3 /*lock FOR KEY SHARE OF p*/",
        {blob(finding.player), finding.of.position, finding.of.game, finding.seat, Blob{finding.counts}});
}

bool EvidenceStore::raise(const PlayerId& player, const FinishedGame& by, const Flag& flag) {
    const auto account = store_.find_player(player);
    if (!account || account->deleted || by.position <= cleared(player)) return false;
    store_.add_event(
        {.kind = EventKind::player_flagged, .utc_ms = flag.utc_ms, .value = flag.signal, .player = player});
    database_.defer(
        "INSERT INTO flags (player, signal, position, time_ms, game, strength, sentence) "
        "VALUES ($1, $2, (SELECT last FROM feed), $3, $4, $5, $6) ON CONFLICT (player, signal) DO UPDATE SET "
        "position = excluded.position, time_ms = $3, game = $4, strength = $5, sentence = $6",
        {blob(player), flag.signal, flag.utc_ms, blob(flag.game), millionths(flag.strength), flag.sentence});
    database_.defer(
        "INSERT INTO suspects (player, flagged) VALUES ($1, (SELECT last FROM feed)) "
        "ON CONFLICT (player) DO UPDATE SET flagged = excluded.flagged",
        {blob(player)});
    return true;
}

std::int64_t EvidenceStore::cleared(const PlayerId& player) {
    std::int64_t position = 0;
    database_.run("SELECT cleared FROM suspects WHERE player = $1", {blob(player)},
                  [&](const Row& row) { position = row.integer(0); });
    return position;
}

std::vector<std::string> EvidenceStore::counts(const PlayerId& player, int count) {
    std::vector<std::string> found;
    database_.run("SELECT counts FROM findings WHERE player = $1 AND position > $2 ORDER BY position DESC LIMIT $3",
                  {blob(player), cleared(player), count}, [&](const Row& row) { found.emplace_back(row.bytes(0)); });
    std::reverse(found.begin(), found.end());
    return found;
}

std::vector<ListedFinding> EvidenceStore::findings(const PlayerId& player, int count) {
    std::vector<ListedFinding> found;
    database_.run(
        "SELECT f.counts, f.seat, g.id, g.mode, g.level, g.ended_ms, g.voided "
        "FROM findings f JOIN games g ON g.number = f.game "
        "WHERE f.player = $1 AND f.position > $2 ORDER BY f.position DESC LIMIT $3",
        {blob(player), cleared(player), count}, [&](const Row& row) {
            found.push_back({std::string(row.bytes(0)), static_cast<Seat>(row.integer(1)), column_as<GameId>(row, 2),
                             static_cast<Mode>(row.integer(3)), std::string(row.bytes(4)), row.integer(5),
                             row.integer(6) != 0});
        });
    std::reverse(found.begin(), found.end());
    return found;
}

std::vector<Flag> EvidenceStore::flags(const PlayerId& player) {
    std::vector<Flag> found;
    database_.run(
        "SELECT signal, time_ms, game, strength, sentence FROM flags WHERE player = $1 AND position > $2 "
        "ORDER BY signal",
        {blob(player), cleared(player)}, [&](const Row& row) {
            found.push_back({static_cast<int>(row.integer(0)), row.integer(1), column_as<GameId>(row, 2),
                             from_millionths(row.integer(3)), std::string(row.bytes(4))});
        });
    return found;
}

std::vector<Suspect> EvidenceStore::flagged(std::int64_t before, int count) {
    std::vector<Suspect> found;
    database_.run(
        "SELECT player, flagged FROM suspects WHERE flagged > cleared AND flagged < $1 ORDER BY flagged DESC LIMIT $2",
        {before, count}, [&](const Row& row) {
            found.push_back({column_as<PlayerId>(row, 0), row.integer(1)});
        });
    return found;
}

}  // namespace match3::server
