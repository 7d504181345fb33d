#include "server/store/reports.hpp"

namespace match3::server::reports {
namespace {

#define SELECT_REPORTS \
    "SELECT number, player, reporter, kind, created_ms, name, game, leaderboard, closed_by FROM reports WHERE "

Report read_report(const Row& row) {
    return {.player = row.as<PlayerId>("player"),
            .reporter = row.as<PlayerId>("reporter"),
            .kind = row.as<ReportKind>("kind"),
            .utc_ms = row.integer("created_ms"),
            .name = row.text("name"),
            .game = row.maybe<GameId>("game"),
            .leaderboard = row.text("leaderboard"),
            .closed_by = row.maybe<ActionId>("closed_by"),
            .number = row.integer("number")};
}

}  // namespace

void add(Database& db, const Report& report) {
    db.run(
        "INSERT INTO reports (player, reporter, kind, created_ms, name, game, leaderboard) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7)",
        {report.player, report.reporter, report.kind, report.utc_ms, or_null(report.name), report.game,
         or_null(report.leaderboard)});
}

std::vector<Report> made_by(Database& db, const PlayerId& reporter) {
    return db.all(SELECT_REPORTS "reporter = $1 ORDER BY created_ms DESC, number DESC", {reporter}, read_report);
}

std::vector<Report> about(Database& db, const PlayerId& player, std::int64_t before, int count) {
    return db.all(SELECT_REPORTS "player = $1 AND number < $2 ORDER BY number DESC LIMIT $3", {player, before, count},
                  read_report);
}

std::vector<Report> open_about(Database& db, const PlayerId& player, int count) {
    return db.all(SELECT_REPORTS "player = $1 AND closed_by IS NULL ORDER BY number DESC LIMIT $2", {player, count},
                  read_report);
}

std::vector<ReportGroup> open_groups(Database& db, std::int64_t skipped, int count) {
    return db.all(
        "SELECT player, count(*) AS made, count(DISTINCT reporter) AS reporters FROM reports WHERE closed_by IS NULL "
        "GROUP BY player ORDER BY reporters DESC, max(number) DESC LIMIT $1 OFFSET $2",
        {count, skipped}, [](const Row& row) {
            return ReportGroup{row.as<PlayerId>("player"), row.integer("made"), row.integer("reporters")};
        });
}

void close(Database& db, const PlayerId& player, const ActionId& decision, std::optional<ReportKind> kind,
           const std::optional<GameId>& game) {
    db.run(
        "UPDATE reports SET closed_by = $2 WHERE player = $1 AND closed_by IS NULL AND kind = coalesce($3, kind) "
        "AND (game = $4 OR $4 IS NULL)",
        {player, decision, kind, game});
}

void reopen(Database& db, const PlayerId& player, const ActionId& decision) {
    db.run("UPDATE reports SET closed_by = NULL WHERE player = $1 AND closed_by = $2", {player, decision});
}

bool erase_some(Database& db, const PlayerId& player, int count) {
    return db.count_rows(
               "DELETE FROM reports WHERE number IN (SELECT number FROM reports WHERE player = $1 LIMIT $2) RETURNING "
               "1",
               {player, count}) == count;
}

int delete_old(Database& db, std::int64_t before_ms, int count) {
    return db.count_rows(
        "DELETE FROM reports WHERE number IN "
        "(SELECT number FROM reports WHERE created_ms < $1 ORDER BY created_ms LIMIT $2) RETURNING 1",
        {before_ms, count});
}

}  // namespace match3::server::reports
