// Counting lags behind play, so these check only what holds at every moment.

#include "server/audit/checks.hpp"
#include "server/domain/statistics.hpp"

namespace match3::server {

void check_counted(Auditor& auditor, const PlayerId& id) {
    Database& db = auditor.database;
    const auto report = [&](std::string reason) {
        auditor.problems.push_back({"player", to_hex(id), std::move(reason)});
    };
    const bool is_test = db.number("SELECT test FROM players WHERE id = $1", {id}) != 0;
    if (is_test != staff_decided(db, ActionKind::mark_test, id)) {
        report(is_test ? "they are marked as a test, but staff did not mark them"
                       : "staff marked them as a test, but they are not marked so");
    }
    db.run(
        "SELECT level FROM (SELECT level, games, wins FROM counted_tries WHERE player = $1 AND version = '' "
        "UNION ALL SELECT level, -1, CASE WHEN outcome = $2 THEN -1 ELSE 0 END FROM counted_games "
        "WHERE player = $1 AND counts <> 0 AND level IS NOT NULL) AS sides "
        "GROUP BY level HAVING sum(games) <> 0 OR sum(wins) <> 0 ORDER BY level LIMIT 1",
        {id, GameOutcome::won},
        [&](const Row& row) { report("the statistics' sums of their games on " + row.text("level") + " are wrong"); });
    db.run(
        "SELECT g.id FROM counted_games c JOIN games g ON g.number = c.game "
        "JOIN seats s ON s.game = c.game AND s.player = c.player WHERE c.player = $1 AND c.outcome <> $2 "
        "AND (c.outcome = $3) <> (coalesce(s.verdict, 0) = $4) LIMIT 1",
        {id, GameOutcome::left, GameOutcome::won, Verdict::won}, [&](const Row& row) {
            report("the statistics have another result for their game " + to_hex(id_in(row, "id")));
        });
}

}  // namespace match3::server
