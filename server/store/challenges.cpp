#include "server/store/challenges.hpp"

namespace match3::server::challenges {
namespace {

#define SELECT_CHALLENGES                                                                                           \
    "SELECT c.number, c.id, p.id AS sender, p.name, p.banned, c.game, c.rating, c.level, c.level_hash, c.seconds, " \
    "c.score, c.climb, c.created_ms, c.expires_ms, c.voided "                                                       \
    "FROM challenges c LEFT JOIN players p ON p.id = c.player AND p.deleted = 0 WHERE "

StoredChallenge read_challenge(const Row& row) {
    return {.number = row.integer("number"),
            .id = row.as<ChallengeId>("id"),
            .owner = row.maybe<PlayerId>("sender"),
            .owner_name = row.text("name"),
            .owner_banned = row.flag("banned"),
            .game = row.maybe<GameId>("game"),
            .rating = row.integer("rating"),
            .level = row.text("level"),
            .level_hash = row.as<Hash>("level_hash"),
            .seconds = row.as<std::uint32_t>("seconds"),
            .score = row.as<std::uint32_t>("score"),
            .climb = row.text("climb"),
            .created_ms = row.integer("created_ms"),
            .expires_ms = row.integer("expires_ms"),
            .voided = row.flag("voided")};
}

ChallengeTry read_challenge_try(const Row& row) {
    return {.player = row.as<PlayerId>("player"),
            .name = row.text("name"),
            .kept_from_sender = row.flag("kept"),
            .game = row.as<GameId>("game"),
            .score = row.as<std::uint32_t>("score"),
            .ended_ms = row.integer("ended_ms"),
            .voided = row.flag("voided")};
}

}  // namespace

std::int64_t add(Database& db, const StoredChallenge& challenge) {
    return db.number(
        "INSERT INTO challenges (id, player, game, rating, level, level_hash, seconds, score, climb, created_ms, "
        "expires_ms) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING number",
        {challenge.id, challenge.owner, challenge.game, or_null(challenge.rating), challenge.level,
         challenge.level_hash, challenge.seconds, challenge.score, Blob{challenge.climb}, challenge.created_ms,
         challenge.expires_ms});
}

std::optional<StoredChallenge> find(Database& db, const ChallengeId& id) {
    return db.one(SELECT_CHALLENGES "c.id = $1", {id}, read_challenge);
}

std::optional<StoredChallenge> find(Database& db, std::int64_t number) {
    return db.one(SELECT_CHALLENGES "c.number = $1", {number}, read_challenge);
}

std::optional<StoredChallenge> made_from(Database& db, const GameId& game) {
    return db.one(SELECT_CHALLENGES "c.game = $1", {game}, read_challenge);
}

std::vector<StoredChallenge> of(Database& db, const PlayerId& player, int count) {
    return db.all(SELECT_CHALLENGES
                  "c.number IN (SELECT number FROM challenges WHERE player = $1 AND game IS NOT NULL "
                  "UNION SELECT challenge FROM challenged WHERE player = $1 "
                  "UNION SELECT challenge FROM challenge_tries WHERE player = $1 ORDER BY 1 DESC LIMIT $2) "
                  "ORDER BY c.number DESC",
                  {player, count}, read_challenge);
}

std::string level_bytes(Database& db, const StoredChallenge& challenge) {
    return db.bytes("SELECT bytes FROM levels WHERE hash = $1", {challenge.level_hash});
}

void lock(Database& db, const ChallengeId& id) {
    db.run("SELECT 1 FROM challenges WHERE id = $1 /*lock FOR NO KEY UPDATE*/", {id});
}

void delete_untried_recordings(Database& db, const PlayerId& player) {
    db.run(
        "DELETE FROM challenges WHERE player = $1 AND game IS NULL "
        "AND NOT EXISTS (SELECT 1 FROM challenge_tries t WHERE t.challenge = challenges.number)",
        {player});
}

bool was_sent_to(Database& db, std::int64_t challenge, const PlayerId& player) {
    return db.any("SELECT 1 FROM challenged WHERE challenge = $1 AND player = $2", {challenge, player});
}

void note_sent(Database& db, std::int64_t challenge, const PlayerId& player) {
    db.run("INSERT INTO challenged (challenge, player) VALUES ($1, $2)", {challenge, player});
}

std::int64_t count_waiting(Database& db, const PlayerId& sender, const PlayerId& player, std::int64_t utc_ms) {
    return db.number(
        "SELECT count(*) FROM challenged s JOIN challenges c ON c.number = s.challenge "
        "WHERE s.player = $2 AND c.player = $1 AND c.expires_ms > $3 "
        "AND NOT EXISTS (SELECT 1 FROM challenge_tries t WHERE t.challenge = s.challenge AND t.player = $2)",
        {sender, player, utc_ms});
}

std::vector<ChallengeTry> tries(Database& db, const StoredChallenge& challenge) {
    return db.all(
        "SELECT t.player, p.name, t.game, t.score, t.ended_ms, t.voided, CASE WHEN p.banned = 1 OR p.deleted = 1 "
        "OR EXISTS (SELECT 1 FROM blocks b WHERE b.player = $2 AND b.blocked = t.player) "
        "OR EXISTS (SELECT 1 FROM blocks b WHERE b.player = t.player AND b.blocked = $2) THEN 1 ELSE 0 END AS kept "
        "FROM challenge_tries t JOIN players p ON p.id = t.player WHERE t.challenge = $1 AND (t.ended_ms IS NOT NULL "
        "OR EXISTS (SELECT 1 FROM games g WHERE g.id = t.game AND g.ended_ms IS NULL AND g.fault IS NULL)) "
        "ORDER BY t.voided, coalesce(t.score, -1) DESC, t.ended_ms, t.player",
        {challenge.number, challenge.owner.value_or(PlayerId{})}, read_challenge_try);
}

void add_try(Database& db, const StoredChallenge& challenge, const PlayerId& player, const GameId& game) {
    db.run("UPDATE games SET challenge = $2 WHERE id = $1", {game, challenge.id});
    db.run(
        "INSERT INTO challenge_tries (challenge, player, game) VALUES ($1, $2, $3) "
        "ON CONFLICT (challenge, player) DO UPDATE SET game = $3",
        {challenge.number, player, game});
}

bool end_try(Database& db, std::int64_t challenge, const PlayerId& player, const GameId& game, std::uint32_t score,
             std::int64_t utc_ms) {
    return db.any(
        "UPDATE challenge_tries SET score = $4, ended_ms = $5 WHERE challenge = $1 AND player = $2 AND game = $3 "
        "RETURNING 1",
        {challenge, player, game, score, utc_ms});
}

void set_voided(Database& db, const PlayerId& player, const GameId& game, bool voided) {
    db.run("UPDATE challenges SET voided = $2 WHERE game = $1", {game, voided});
    db.run("UPDATE challenge_tries SET voided = $3 WHERE player = $1 AND game = $2", {player, game, voided});
}

std::vector<Recording> recordings(Database& db, const RecordingSearch& search) {
    // The index of timed games is used only if its condition stands here as it is.
    static_assert(static_cast<int>(Mode::timed) == 3);
    return db.all(
        "SELECT g.number, coalesce(r.rating, $3) AS rating FROM (SELECT number, end_reason, level_hash, voided, "
        "order_key, competition FROM games WHERE mode = 3 AND end_reason IS NOT NULL ORDER BY number DESC LIMIT $9) g "
        "JOIN seats s ON s.game = g.number JOIN players p ON p.id = s.player "
        "LEFT JOIN ratings r ON r.player = s.player AND r.mode = $2 "
        "WHERE g.end_reason <> $7 AND g.level_hash = $6 AND g.voided = 0 AND g.order_key IS NULL "
        "AND g.competition IS NULL AND s.moves >= $8 AND p.id <> $1 "
        "AND p.banned = 0 AND p.hidden = 0 AND p.deleted = 0 AND p.test = 0 "
        "AND abs(coalesce(r.rating, $3) - $4) <= $5 "
        "AND NOT EXISTS (SELECT 1 FROM suspects x WHERE x.player = p.id AND x.flagged > x.cleared) "
        "AND NOT EXISTS (SELECT 1 FROM blocks b WHERE b.player = $1 AND b.blocked = p.id) "
        "AND NOT EXISTS (SELECT 1 FROM blocks b WHERE b.player = p.id AND b.blocked = $1) "
        "ORDER BY abs(coalesce(r.rating, $3) - $4), g.number DESC LIMIT $10",
        {search.asker, search.mode, millionths(Skill().rating), millionths(search.rating), millionths(search.window),
         search.level_hash, EndReason::resigned, search.min_moves, search.latest, search.count},
        [](const Row& row) {
            return Recording{row.integer("number"), from_millionths(row.integer("rating"))};
        });
}

bool erase_some(Database& db, const PlayerId& player, int count) {
    const char* const statements[] = {
        "DELETE FROM challenge_tries WHERE player = $1 AND challenge IN "
        "(SELECT challenge FROM challenge_tries WHERE player = $1 LIMIT $2) RETURNING 1",
        "DELETE FROM challenged WHERE player = $1 AND challenge IN "
        "(SELECT challenge FROM challenged WHERE player = $1 LIMIT $2) RETURNING 1",
        "UPDATE challenges SET player = NULL WHERE number IN "
        "(SELECT number FROM challenges WHERE player = $1 LIMIT $2) RETURNING 1"};
    bool more = false;
    db.interleave(std::size(statements), [&](std::size_t index) {
        if (db.count_rows(statements[index], {player, count}) == count) more = true;
    });
    return more;
}

int delete_old(Database& db, std::int64_t before_ms, int count) {
    return db.count_rows(
        "DELETE FROM challenges WHERE number IN (SELECT number FROM challenges WHERE expires_ms < $1 LIMIT $2) "
        "RETURNING 1",
        {before_ms, count});
}

}  // namespace match3::server::challenges
