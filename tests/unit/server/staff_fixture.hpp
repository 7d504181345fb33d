#pragma once

#include "server/store/score_counts.hpp"
#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {

/// A node, and the test as staff who decide about its players and games.
class StaffFixture : public PlayerFixture {
protected:
    Response try_to(const std::string& kind, const std::string& id, const std::string& more = "") {
        const std::string subject = kind == "VOID" || kind == "HOLD" ? "gameId" : "playerId";
        return admin("POST", "actions",
                     R"({"by": "Mia", "reason": "a report", "kind": "ACTION_KIND_)" + kind + "\", \"" + subject +
                         "\": \"" + id + '"' + more + "}");
    }

    v1::StaffAction act(const std::string& kind, const std::string& id, const std::string& more = "") {
        return parsed<v1::StaffAction>(try_to(kind, id, more).body);
    }

    Response try_undo(const v1::StaffAction& action) {
        return admin("POST", "actions/" + action.action_id() + "/undo", R"({"by": "Ola", "reason": "an appeal"})");
    }

    v1::StaffAction undo(const v1::StaffAction& action) { return parsed<v1::StaffAction>(try_undo(action).body); }

    int logged(const std::string& query = "") { return get<v1::ListActionsResponse>("actions" + query).actions_size(); }

    /// Every stored number that a rank or a rating comes from.
    std::string standings() {
        while (score_counts::fold(machine.database) == score_counts::Folded::some) continue;
        std::string text;
        for (const char* sql :
             {"SELECT hex(player) || ' ' || board || ' ' || score || ' ' || earliness || ' ' || hex(game) || ' ' || "
              "listed FROM entries ORDER BY 1",
              "SELECT board || ' ' || shift || ' ' || bucket || ' ' || entries FROM score_counts WHERE entries <> 0 "
              "ORDER BY 1",
              "SELECT hex(player) || ' ' || rating || ' ' || deviation || ' ' || volatility || ' ' || games "
              "FROM ratings ORDER BY 1"}) {
            machine.database.run(sql, {}, [&](const Row& row) { (text += row.bytes(0)) += '\n'; });
        }
        return text;
    }

    /// A rated duel for a named leaderboard, begun.
    std::string begin_duel(Phone& one, Phone& other, const std::string& leaderboard) {
        v1::CreateGameRequest request = order("");
        request.set_mode(v1::MODE_DUEL);
        request.set_continue_seconds(0);
        request.set_rated(true);
        request.set_leaderboard(leaderboard);
        request.mutable_seats(0)->set_player_id(id_of(one));
        request.add_seats()->set_player_id(id_of(other));
        one.game_id = other.game_id = parsed<v1::Game>(create(request).body).game_id();
        one.inbox.clear();
        other.inbox.clear();
        begin({&one, &other});
        return one.game_id;
    }

    std::string beat(Phone& winner, Phone& loser, const std::string& leaderboard = "named.cup") {
        std::string game = begin_duel(winner, loser, leaderboard);
        resign(loser);
        wait(1s);
        return game;
    }

    void open_cup(const std::string& id = "named.cup", const std::string& tally = "TALLY_WINS") {
        admin("PUT", "leaderboards/" + id, R"({"tally": ")" + tally + "\"}");
    }

    /// Lets retention do its work.
    void let_days_pass(int days) {
        machine.limits.keep_games_days = 7;
        restart(days * 24h);
        wait(2s);
    }

    bool is_kept(const std::string& game) { return admin("GET", "games/" + game + "/replay").status == 200; }
};

}  // namespace match3::server
