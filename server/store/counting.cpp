#include "server/store/counting.hpp"

#include "server/domain/actions.hpp"
#include "server/store/counted.hpp"

namespace match3::server::counting {
namespace {

#define LATEST_SPAN "(SELECT id FROM spans ORDER BY start DESC LIMIT 1)"

AccountKind read_account_kind(const Row& row) {
    if (row.is_null("bot")) return AccountKind::removed;
    if (row.flag("bot")) return AccountKind::bot;
    if (row.flag("deleted")) return AccountKind::deleted;
    return row.flag("test") ? AccountKind::test : AccountKind::player;
}

News read_news(const Row& row) {
    News news{row.integer("position"), row.integer("time_ms")};
    const auto kind = row.as<EventKind>("kind");
    if (kind == EventKind::game_started || kind == EventKind::game_finished || kind == EventKind::game_voided) {
        news.game = row.integer("game");
    } else if (kind == EventKind::player_deleted) {
        news.player = row.maybe<PlayerId>("player");
    } else if (row.maybe<ActionKind>("action") == ActionKind::void_game) {
        news.game = row.integer("subject_game");
    } else if (row.maybe<ActionKind>("action") == ActionKind::mark_test) {
        news.player = row.as<PlayerId>("subject");
    }
    return news;
}

SeatFacts read_seat_facts(const Row& row) {
    return {.player = row.as<PlayerId>("seated"),
            .account = read_account_kind(row),
            .game = row.integer("number"),
            .mode = row.as<Mode>("mode"),
            .level = row.text("played"),
            .level_hash = row.as<Hash>("level_hash"),
            .created_ms = row.integer("created_ms"),
            .is_void = row.flag("voided") || !row.is_null("void_reason"),
            .end_reason = row.maybe<EndReason>("end_reason"),
            .won = row.maybe<Verdict>("verdict") == Verdict::won,
            .replay = row.text("replay"),
            .before = row.is_null("game") ? std::nullopt : std::optional(counted::read_counted_game(row))};
}

}  // namespace

Progress progress(Database& db) {
    const auto found =
        db.one("SELECT batches, position, old_games, " LATEST_SPAN " AS span FROM counted", {}, [](const Row& row) {
            return Progress{row.integer("batches"), row.integer("position"), row.integer("old_games"),
                            row.integer("span")};
        });
    if (!found) throw StorageError("the table that says how far counting has come has no row");
    return *found;
}

bool advance(Database& db, const Progress& from, const Progress& to) {
    return db.any(
        "UPDATE counted SET batches = batches + 1, position = $3, old_games = $4 "
        "WHERE batches = $1 AND coalesce(" LATEST_SPAN ", 0) = $2 RETURNING 1",
        {from.batches, from.span, to.position, to.old_games});
}

std::int64_t counted_up_to(Database& db) {
    return db.number("SELECT position FROM counted WHERE old_games = 0");
}

std::vector<News> news_after(Database& db, std::int64_t position, int count) {
    // The event of an action does not name a game that is still in play.
    return db.all(
        "SELECT e.position, e.time_ms, e.kind, e.game, e.player, a.kind AS action, a.subject, "
        "(SELECT number FROM games WHERE id = a.subject) AS subject_game "
        "FROM (SELECT * FROM events WHERE position > $1 ORDER BY position LIMIT $2) AS e "
        "LEFT JOIN actions a ON e.kind = $3 AND a.number = e.value ORDER BY e.position",
        {position, count, EventKind::staff_action}, read_news);
}

std::vector<GameNumber> games_up_to(Database& db, GameNumber last, int count) {
    return db.numbers("SELECT number FROM games WHERE number <= $1 ORDER BY number DESC LIMIT $2", {last, count});
}

std::vector<SeatFacts> seats_of(Database& db, GameNumber game) {
    return db.all(
        "SELECT s.player AS seated, s.verdict, p.bot, p.deleted, p.test, g.number, g.mode, g.level AS played, "
        "g.level_hash, g.created_ms, g.voided, g.void_reason, g.end_reason, "
        "CASE WHEN g.mode = $2 THEN (SELECT bytes FROM replays WHERE game = g.number) END AS replay, "
        "c.player, c.game, c.day, c.counts, c.is_void, c.level, c.version, c.outcome, c.helped, c.details "
        "FROM games g JOIN seats s ON s.game = g.number LEFT JOIN players p ON p.id = s.player "
        "LEFT JOIN counted_games c ON c.player = s.player AND c.game = g.number WHERE g.number = $1",
        {game, Mode::campaign}, read_seat_facts);
}

AccountKind account_kind(Database& db, const PlayerId& player) {
    return db.one("SELECT bot, deleted, test FROM players WHERE id = $1", {player}, read_account_kind)
        .value_or(AccountKind::removed);
}

std::vector<AccountKind> account_kinds(Database& db, GameNumber game) {
    return db.all(
        "SELECT p.bot, p.deleted, p.test FROM seats s JOIN players p ON p.id = s.player WHERE s.game = $1 ORDER BY "
        "s.seat",
        {game}, read_account_kind);
}

std::vector<LedgerLine> uncounted_lines(Database& db, int count) {
    return db.all(
        "SELECT l.number, l.player, l.time_ms, l.item, l.amount, l.cause, p.bot, p.deleted, p.test "
        "FROM (SELECT * FROM ledger WHERE counted = 0 ORDER BY time_ms LIMIT $1) AS l JOIN players p ON p.id = "
        "l.player",
        {count}, [](const Row& row) {
            return LedgerLine{row.integer("number"),       row.as<PlayerId>("player"), read_account_kind(row),
                              row.integer("time_ms"),      row.text("item"),           row.integer("amount"),
                              row.as<LedgerCause>("cause")};
        });
}

void note_counted(Database& db, const LedgerLine& line) {
    db.run("UPDATE ledger SET counted = 1 WHERE player = $1 AND number = $2 AND item = $3",
           {line.player, line.number, line.item});
}

std::vector<Recount> recounts(Database& db, int count) {
    return db.all("SELECT number, player, after FROM recounts ORDER BY number LIMIT $1", {count}, [](const Row& row) {
        return Recount{row.integer("number"), row.as<PlayerId>("player"), row.integer("after")};
    });
}

void add_recount(Database& db, const PlayerId& player) {
    db.run("INSERT INTO recounts (player) SELECT player FROM counted_players WHERE player = $1", {player});
}

void advance_recount(Database& db, const Recount& recount) {
    db.run("UPDATE recounts SET after = $2 WHERE number = $1", {recount.number, recount.after});
}

void remove_recount(Database& db, std::int64_t number) {
    db.run("DELETE FROM recounts WHERE number = $1", {number});
}

}  // namespace match3::server::counting
