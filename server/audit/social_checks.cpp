// One player's friendships against their friends', and their challenges against the games that those were made from.

#include "server/audit/checks.hpp"
#include "server/store/friends.hpp"

namespace match3::server {

void check_friends_and_challenges(Auditor& auditor, const PlayerId& id) {
    const auto report_each = [&](const char* sql, Database::Arguments arguments, const std::string& before,
                                 const std::string& after) {
        auditor.database.run(sql, arguments, [&](const Row& row) {
            auditor.problems.push_back({"player", to_hex(id), before + to_hex(id_in(row, "id")) + after});
        });
    };
    report_each(
        "SELECT f.other AS id FROM friends f LEFT JOIN friends b ON b.player = f.other AND b.other = f.player "
        "WHERE f.player = $1 AND coalesce(b.state, 0) <> CASE f.state WHEN $2 THEN $3 WHEN $3 THEN $2 ELSE $4 END",
        {id, FriendState::asked, FriendState::asking, FriendState::friends}, "they and ",
        " disagree on whether they are friends");
    report_each(
        "SELECT f.other AS id FROM friends f JOIN players p ON p.id = f.player WHERE f.player = $1 AND (p.deleted = 1 "
        "OR EXISTS (SELECT 1 FROM blocks b WHERE b.player = f.player AND b.blocked = f.other))",
        {id}, "their friendship with ", " has outlasted a block or their account");
    // Retention may have taken the game. While it is there, the checks of games hold it against its replay.
    report_each(
        "SELECT c.id FROM challenges c JOIN games g ON g.id = c.game JOIN seats s ON s.game = g.number "
        "WHERE c.player = $1 AND (s.player <> c.player OR coalesce(s.score, -1) <> c.score OR g.voided <> c.voided "
        "OR g.level_hash <> c.level_hash)",
        {id}, "their challenge ", " differs from the game that it was made from");
    report_each(
        "SELECT c.id FROM challenge_tries t JOIN challenges c ON c.number = t.challenge JOIN games g ON g.id = t.game "
        "JOIN seats s ON s.game = g.number WHERE t.player = $1 AND g.end_reason IS NOT NULL "
        "AND (s.player <> t.player OR coalesce(t.score, -1) <> s.score OR g.voided <> t.voided "
        "OR g.level_hash <> c.level_hash OR s.ranked = 1)",
        {id}, "their try at challenge ", " differs from its game");
}

}  // namespace match3::server
