#include "server/audit/audit.hpp"

#include "server/services/moderation.hpp"
#include "server/store/listings.hpp"
#include "server/store/score_counts.hpp"
#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using Lines = std::vector<std::string>;

/// Runs the audit inside the test's own transaction, so that what the test changes can be taken back.
class Nested final : public Database {
public:
    explicit Nested(Database& real) : real_(real) {}

    void run(const char* sql, Arguments arguments, const Visitor& visit) override { real_.run(sql, arguments, visit); }
    void script(const char* sql) override { real_.script(sql); }
    bool has_table(std::string_view name) override { return real_.has_table(name); }
    void begin(Access access) override { EXPECT_EQ(access, Access::read); }
    void commit() override {}
    void rollback() noexcept override {}

private:
    Database& real_;
};

/// Games 1 and 2 are Ada's timed ones, 3 is her daily one, 4 her campaign win, 5 and 6 are of a named leaderboard, 7 is
/// a duel, and 8 a race.
class Audit : public PlayerFixture {
protected:
    Audit() : ada(sign_in(token_for(player_id("ada")))) {
        for (const int moves : {1, 3}) play(ada, "MODE_TIMED", moves);
        play(ada, "MODE_DAILY", 2);
        enter(ada, request_game(ada, "MODE_CAMPAIGN", "easy").game_assigned().game_id());
        for (int made = 0; made < 2; ++made) play_hint(ada);
        admin("PUT", "leaderboards/named.cup", R"({"tally": "TALLY_TOTAL_SCORE"})");
        for (int game = 0; game < 2; ++game) play_for_the_cup();
        for (const char* mode : {"MODE_DUEL", "MODE_RACE"}) {
            auto [winner, loser] = start_pair(mode);
            move(winner);
            resign(loser);
        }
    }

    void play_for_the_cup() {
        auto request = order("classic");
        request.set_leaderboard("named.cup");
        enter(ada, parsed<v1::Game>(create(request).body).game_id());
        play_hint(ada);
        resign(ada);
    }

    /// With the database as the SQL leaves it, which is then undone.
    Lines problems(const std::string& sql = "", const std::set<PublicKey>& trusted = {}) {
        Lines lines;
        Nested nested(machine.database);
        const std::string lax = FaultyDatabase::is_postgres() ? "BEGIN; SET LOCAL session_replication_role = replica; "
                                                              : "BEGIN; PRAGMA defer_foreign_keys = ON; ";
        machine.database.script((lax + sql).c_str());
        totals = audit(nested, trusted, {[&](const AuditProblem& problem) {
                           lines.push_back(std::string(problem.subject) + " " + problem.id + ": " + problem.reason);
                       }});
        machine.database.rollback();
        return lines;
    }

    GameListing game(GameNumber number) { return listings::find(machine.database, number).value(); }

    void expect_named(const std::string& subject, std::initializer_list<std::pair<std::string, std::string>> cases) {
        for (const auto& [sql, reason] : cases) {
            EXPECT_THAT(problems(sql), Contains(AllOf(StartsWith(subject), HasSubstr(reason)))) << sql;
        }
    }

    /// Returns the action.
    StaffAction decide(ActionKind kind, const Bytes<16>& subject) {
        return *take_action(machine.database, kind, subject, {machine.random<16>(), machine.utc_ms(), "Eve", "a test"},
                            {});
    }
    void undo(const StaffAction& action) {
        undo_action(machine.database, action, {machine.random<16>(), machine.utc_ms(), "Eve", "a test"});
    }

    void delete_old_games() {
        machine.limits.keep_games_days = 1;
        machine.calendar_ms += 2 * day_ms;
        wait(6s);
    }

    static std::string on(const std::string& board) {
        return " WHERE board = (SELECT number FROM leaderboards WHERE id = '" + board + "')";
    }

    Phone& ada;
    AuditTotals totals;
};

TEST_F(Audit, FindsNothingInWhatTheServerWrote) {
    start("classic");
    const auto keys = get<v1::ListKeysResponse>("keys");
    admin("POST", "keys/rotate", R"({"replaces": ")" + keys.public_keys(0) + "\"}");
    play(ada, "MODE_DAILY", 1);
    EXPECT_THAT(problems(), IsEmpty());
    EXPECT_EQ(totals.games, 9);
    EXPECT_EQ(totals.ratings, 4);
    EXPECT_EQ(totals.entries, 9);
    EXPECT_THAT(problems("", {from_hex<PublicKey>(keys.public_keys(0)).value()}),
                testing::ElementsAre(AllOf(HasSubstr(ada.game_id), HasSubstr("not a trusted key"))));
}

TEST_F(Audit, NamesAGameWhoseRowsDifferFromItsReplay) {
    const std::string score = std::to_string(game(2).seats[0].result.score);
    expect_named(
        "game " + to_hex(game(2).id),
        {{"UPDATE seats SET score = 99999 WHERE game = 2",
          "seat 0's score is stored as 99999, but its replay gives " + score},
         {"UPDATE seats SET score = score + 4294967296 WHERE game = 2", "seat 0's score"},
         {"UPDATE seats SET verdict = 1 WHERE game = 2", "verdict is stored as won, but its replay gives lost"},
         {"UPDATE seats SET moves = 1 WHERE game = 2", "move count is stored as 1, but its replay gives 3"},
         {"UPDATE seats SET stars = 3 WHERE game = 2", "star count"},
         {"UPDATE seats SET place = 1 WHERE game = 2", "place"},
         {"UPDATE seats SET seat = 9 WHERE game = 2", "number is stored as 9"},
         {"UPDATE seats SET player = zeroblob(1) WHERE game = 2", "seat 0's player"},
         {"DELETE FROM seats WHERE game = 2", "number of seats is stored as 0"},
         {"UPDATE seats SET leaderboards = 'timed.all' WHERE game = 2", "counts for timed.2027-W02 timed.all"},
         {"UPDATE seats SET rating_change = 5 WHERE game = 2", "the game is unrated"},
         {"UPDATE games SET mode = 4 WHERE number = 2", "mode is stored as daily, but its replay gives timed"},
         {"UPDATE games SET level = 'easy' WHERE number = 2", "level is stored as easy"},
         {"UPDATE games SET end_reason = 261 WHERE number = 2", "end is stored as 261, but its replay gives resigned"},
         {"UPDATE games SET end_reason = NULL WHERE number = 2", "is not stored as finished"},
         {"UPDATE games SET voided = 1 WHERE number = 2", "staff did not void it"},
         {"DELETE FROM replays WHERE game = 2", "has no replay"},
         {"UPDATE replays SET bytes = substr(bytes, 1, 300) WHERE game = 2", "the signature does not match"},
         {"UPDATE replays SET bytes = (SELECT bytes FROM replays WHERE game = 1) WHERE game = 2",
          "its id is stored as"},
         {"UPDATE keys SET secret = zeroblob(32)", "not a trusted key"}});
    expect_named(
        "game number 1",
        {{"DELETE FROM replays WHERE game = 1; DELETE FROM seats WHERE game = 1; DELETE FROM games WHERE number = 1",
          "its row is gone"}});
    expect_named("game " + to_hex(game(5).id),
                 {{"UPDATE seats SET leaderboards = NULL WHERE game = 5", "counts for named.cup"}});
}

TEST_F(Audit, NamesARatingThatDoesNotFollowFromTheResults) {
    const Seat seat = game(7).seats[0].result.verdict == Verdict::won ? 0 : 1;
    const std::string winners = " WHERE game = 7 AND verdict = 1";
    expect_named("game " + to_hex(game(7).id), {{"UPDATE seats SET rating_change = 170" + winners,
                                                 "change is stored as 170, but its result gives 162"},
                                                {"UPDATE seats SET rating = 900000000" + winners, "rating change"},
                                                {"UPDATE seats SET deviation = 0" + winners, "out of range"},
                                                {"UPDATE seats SET rating = NULL" + winners, "the game is unrated"}});
    expect_named("player " + to_hex(game(7).seats[seat].player),
                 {{"UPDATE ratings SET rating = 2000000000", "their duel rating is 2000, but their games give 1662"},
                  {"UPDATE ratings SET games = 40", "rests on 40 games, but they have 1"},
                  {"DELETE FROM ratings", "their duel rating is missing"},
                  {"UPDATE entries SET score = 1700" + on("rating.duel"), "is 1700, but their games give 1662"}});
}

TEST_F(Audit, NamesAnEntryOrProgressThatNoGamesGive) {
    const std::string total = std::to_string(game(5).seats[0].result.score + game(6).seats[0].result.score);
    expect_named(
        "player " + id_of(ada),
        {{"UPDATE entries SET score = 99999" + on("timed.all"), "entry on timed.all is 99999, but their games give "},
         {"UPDATE entries SET score = 1" + on("named.cup"), "entry on named.cup is 1, but their games give " + total},
         {"UPDATE leaderboards SET tally = 3 WHERE id = 'named.cup'", "but their games give 0"},
         {"DELETE FROM entries" + on("level.easy"), "entry on level.easy is missing"},
         {"UPDATE entries SET earliness = earliness + 1" + on("timed.all"), "no such game set it"},
         {"UPDATE entries SET game = zeroblob(1)" + on("daily.2027-01-15"), "no such game set it"},
         {"UPDATE entries SET listed = 0" + on("timed.all"), "neither banned nor hidden"},
         {"UPDATE players SET banned = 1", "is listed, but they are banned or hidden"},
         {"UPDATE players SET banned = 1", "staff did not ban them"},
         {"UPDATE players SET ban_ends_ms = 5", "their ban is not what staff decided"},
         {"UPDATE players SET hidden = 1", "staff did not hide them"},
         {"UPDATE entries SET board = (SELECT number FROM leaderboards WHERE id = 'rating.race')" + on("level.easy"),
          "no game of theirs counts for it"},
         {"INSERT INTO past_results SELECT player, board, 5, 0, game FROM entries", "but none was deleted"},
         {"UPDATE progress SET best_score = 7", "progress on easy is 7 points"},
         {"UPDATE progress SET level = 'last'", "but their games give no win"},
         {"DELETE FROM progress", "progress on easy is missing"}});
    score_counts::fold(machine.database);
    expect_named("leaderboard timed.all",
                 {{"INSERT INTO score_changes (board, new_score) SELECT board, 7 FROM entries", "its ranks count 1 "},
                  {"UPDATE score_counts SET entries = entries + 2 WHERE shift = 0", "its ranks count "},
                  {"DELETE FROM score_counts WHERE shift = 24", "count 0 entries with a score in the range from 0"},
                  {"UPDATE entries SET player = zeroblob(16)" + on("timed.all"), "who is no player"}});
}

TEST_F(Audit, StaysRightThroughWhatStaffDecide) {
    std::vector<StaffAction> actions{decide(ActionKind::hide, game(1).seats[0].player),
                                     decide(ActionKind::ban, game(7).seats[0].player)};
    for (const GameNumber number : {2, 3, 4, 5, 7}) {
        actions.push_back(decide(ActionKind::void_game, game(number).id));
        EXPECT_THAT(problems(), IsEmpty()) << number;
    }
    expect_named("game " + to_hex(game(2).id), {{"UPDATE games SET voided = 0", "staff voided it"}});
    start_alone(ada, "MODE_TIMED");
    actions.push_back(decide(ActionKind::void_game, from_hex<GameId>(ada.game_id).value()));
    move(ada);
    resign(ada);
    for (const StaffAction& action : actions) {
        EXPECT_THAT(problems(), IsEmpty());
        undo(action);
    }
    EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Audit, StaysRightWhenAWindowIsMoved) {
    auto request = order("classic");
    request.set_leaderboard("named.cup");
    enter(ada, parsed<v1::Game>(create(request).body).game_id());
    admin("PUT", "leaderboards/named.cup", R"({"tally": "TALLY_TOTAL_SCORE", "ends": "2027-01-01T00:00:00Z"})");
    resign(ada);
    EXPECT_THAT(game(9).seats[0].leaderboards, IsEmpty());
    EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Audit, StaysExactOnceRetentionHasDeletedGames) {
    decide(ActionKind::hold, game(5).id);
    decide(ActionKind::void_game, game(8).id);
    delete_old_games();
    play_for_the_cup();
    EXPECT_THAT(problems(), IsEmpty());
    EXPECT_EQ(totals.games, 2);
    EXPECT_EQ(totals.entries_from_deleted_games, 7);
    expect_named("player ", {{"UPDATE entries SET score = score + 1" + on("named.cup"), "entry on named.cup"},
                             {"UPDATE entries SET score = score + 1" + on("timed.all"), "entry on timed.all"},
                             {"UPDATE ratings SET rating = rating + 1000000", "their duel rating"}});
}

TEST_F(Audit, StaysRightOnceAccountsAreDeleted) {
    auto [stays, goes] = start_pair("MODE_DUEL");
    move(stays);
    for (const std::string& player : {id_of(goes), id_of(ada), to_hex(game(8).seats[0].player)}) {
        EXPECT_EQ(admin("DELETE", "players/" + player).status, 200);
    }
    wait(40s);
    EXPECT_THAT(problems(), IsEmpty());
    EXPECT_EQ(totals.games, 9);
    expect_named("player ", {{"UPDATE players SET deleted = 1", "no game of theirs counts for it"}});
    delete_old_games();
    EXPECT_THAT(problems(), IsEmpty());
    EXPECT_EQ(totals.games, 0);
}

}  // namespace
}  // namespace match3::server
