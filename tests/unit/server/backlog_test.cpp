// Requests of accounts that are too large for one transaction. The tests count rows and statements, and never time.

#include "server/services/backlog.hpp"

#include "server/audit/checks.hpp"
#include "server/db/postgres.hpp"
#include "server/services/game_factory.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/store/entries.hpp"
#include "server/store/evidence.hpp"
#include "server/store/games.hpp"
#include "server/store/leaderboards.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"
#include "server/store/progress.hpp"
#include "server/store/seats.hpp"
#include "tests/unit/server/counting_database.hpp"
#include "tests/unit/server/staff_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

constexpr int many_levels = 1'050;
constexpr int many_games = 2'100;

class LargeAccount : public StaffFixture {
protected:
    LargeAccount() {
        auto counting = std::make_unique<CountingDatabase>();
        cost = &counting->cost;
        machine.database.replace(std::move(counting));
        restart();
        phone = &sign_in();
        id = id_of(*phone);
        player = from_hex<PlayerId>(id).value();
    }

    /// As its ending would leave it, but with no replay. The game ends later than all before it.
    GameId add_win(Mode mode, Leaderboard board, std::uint32_t score) {
        const Opening opening{
            .game = machine.random<16>(), .mode = mode, .level_id = std::string(board.subject()), .players = {player}};
        const SeatResult result{Verdict::won, score, 1, 1, 1};
        const std::int64_t ended_ms = machine.utc_ms() - day_ms + ++wins;
        const GameNumber number = games::add(
            db, opening,
            {.utc_ms = ended_ms, .leaderboard = board.kind == LeaderboardKind::named ? board.id : std::string_view()});
        seats::add(db, number, 0, {player, "", true});
        games::finish(db, number, {EndReason::resigned, {result}}, "", ended_ms);
        seats::set_result(db, number, 0, result);
        seats::set_leaderboards(db, number, 0, {board.id});
        board.number = leaderboards::put(db, board);
        entries::submit(db, board, account, {score, ended_ms, opening.game});
        if (mode == Mode::campaign) progress::add_win(db, player, opening.level_id, result, ended_ms);
        evidence::add_finding(db, {player, {number, number}, 0, ""});
        return opening.game;
    }

    void seed(const std::function<void()>& add_wins) {
        db.transaction(Access::write, [&] {
            account = players::find(db, player).value();
            games::add_level(db, {}, "");
            add_wins();
        });
    }

    void win_levels(int count) {
        seed([&] {
            for (int i = 0; i < count; ++i) add_win(Mode::campaign, level_leaderboard("l" + std::to_string(wins)), 100);
        });
    }

    /// On a leaderboard of total scores. Each game gives 10, and the ids of all are returned.
    std::vector<std::string> play_for_sum(int count) {
        std::vector<std::string> ids;
        seed([&] {
            for (int i = 0; i < count; ++i)
                ids.push_back(
                    to_hex(add_win(Mode::solo, {"named.sum", LeaderboardKind::named, Tally::total_score}, 10)));
        });
        return ids;
    }

    /// Sends a request, and commits nothing.
    void begin_request(const std::string& method, const std::string& path, const std::string& body = "") {
        answer.reset();
        machine.routes().handle(make_request(method, "/admin/v1/" + path, Machine::admin_token, body),
                                [this](Response response) { answer = std::move(response); });
    }

    void begin_void(const std::string& game) {
        begin_request("POST", "actions",
                      R"({"by": "Mia", "reason": "a report", "kind": "ACTION_KIND_VOID", "gameId": ")" + game + "\"}");
    }

    /// Returns what the query gives after each commit up to the answer. The audit must pass after each.
    std::vector<std::int64_t> steps_to_answer(const char* sql) {
        std::vector<std::int64_t> steps;
        while (!answer && steps.size() < 20) {
            *cost = {};
            commit();
            EXPECT_LT(cost->rows_read, 1'100);
            EXPECT_THAT(problems(), IsEmpty());
            steps.push_back(db.number(sql));
        }
        EXPECT_EQ(answer.value().status, 200);
        EXPECT_EQ(db.number("SELECT count(*) FROM backlogs"), 0);
        return steps;
    }

    /// What the audit finds of the player, and whether ranks count as many entries as are listed.
    std::vector<std::string> problems() {
        Auditor auditor{db};
        check_player(auditor, player);
        std::vector<std::string> found;
        found.reserve(auditor.problems.size());
        for (const AuditProblem& problem : auditor.problems) found.push_back(problem.reason);
        const std::int64_t counted = db.number("SELECT sum(entries) FROM score_counts WHERE shift = 0") +
                                     db.number("SELECT count(new_score) - count(old_score) FROM score_changes");
        if (counted != db.number(count_listed)) found.push_back("ranks count " + std::to_string(counted));
        return found;
    }

    void crash_and_let_the_job_finish() {
        restart();
        EXPECT_EQ(db.number("SELECT count(*) FROM backlogs"), 1);
        wait(2s);
        EXPECT_EQ(db.number("SELECT count(*) FROM backlogs"), 0);
        EXPECT_EQ(db.number("SELECT count(*) FROM score_changes"), 0);
        EXPECT_THAT(problems(), IsEmpty());
    }

    static constexpr const char* count_listed = "SELECT count(*) FROM entries WHERE listed = 1";
    static constexpr const char* sum = "SELECT max(score) FROM entries";

    Database& db = machine.database;
    CountingDatabase::Cost* cost = nullptr;
    Phone* phone = nullptr;
    std::string id;
    PlayerId player{};
    Account account;
    int wins = 0;
    std::optional<Response> answer;
};

TEST_F(LargeAccount, ABanAndItsLiftingGoInSlicesAndAreAnsweredAfterTheLast) {
    win_levels(450);
    begin_request("PUT", "players/" + id + "/ban");
    commit();
    EXPECT_EQ(phone->close_code, v1::CLOSE_CODE_BANNED) << "that does not wait";
    EXPECT_EQ(db.number(count_listed), 250);
    EXPECT_THAT(steps_to_answer(count_listed), ElementsAre(50, 0));
    EXPECT_TRUE(parsed<v1::Player>(answer->body).banned());
    begin_request("DELETE", "players/" + id + "/ban");
    EXPECT_THAT(steps_to_answer(count_listed), ElementsAre(200, 400, 450));
}

TEST_F(LargeAccount, ADecisionOvertakesOneThatIsUnderWay) {
    win_levels(450);
    begin_request("PUT", "players/" + id + "/ban");
    for (int i = 0; i < 2; ++i) commit();
    restart();
    begin_request("DELETE", "players/" + id + "/ban");
    EXPECT_EQ(steps_to_answer(count_listed).back(), 450);
}

TEST_F(LargeAccount, TheEndOfATrialListsEveryEntry) {
    db.run("UPDATE players SET trial_games = 5", {});
    win_levels(450);
    begin_request("POST", "players/" + id + "/tokens");
    EXPECT_THAT(steps_to_answer(count_listed), ElementsAre(200, 400, 450));
}

TEST_F(LargeAccount, ADeletionIsAnsweredOnceAllIsErased) {
    win_levels(550);
    begin_request("DELETE", "players/" + id);
    EXPECT_THAT(steps_to_answer("SELECT (SELECT count(*) FROM entries) + (SELECT count(*) FROM progress) + "
                                "(SELECT count(*) FROM findings)"),
                ElementsAre(350 + 50 + 50, 150, 0));
}

TEST_F(LargeAccount, WhatACrashLeavesOfABanOrADeletionIsFinishedUnasked) {
    win_levels(450);
    begin_request("PUT", "players/" + id + "/ban");
    commit();
    crash_and_let_the_job_finish();
    EXPECT_EQ(db.number(count_listed), 0);
    begin_request("DELETE", "players/" + id);
    commit();
    crash_and_let_the_job_finish();
    EXPECT_EQ(db.number("SELECT count(*) FROM entries"), 0);
}

TEST_F(LargeAccount, AVoidReadsASliceOfGamesAtATime) {
    const auto ids = play_for_sum(many_games);
    const std::string before = standings();
    begin_void(ids.back());
    EXPECT_THAT(steps_to_answer(sum), ElementsAre(21'000, 21'000, 20'990));
    EXPECT_EQ(get<v1::GetLeaderboardResponse>("leaderboards/named.sum").entries(0).game_id(), ids[many_games - 2]);
    begin_request("POST", "actions/" + parsed<v1::StaffAction>(answer->body).action_id() + "/undo", R"({"by": "Ola"})");
    commit();
    crash_and_let_the_job_finish();
    EXPECT_EQ(standings(), before);
}

TEST_F(LargeAccount, ATallyThatIsUnderWayMissesNoOtherVoidNoResultAndNoDeletedGame) {
    open_cup("named.sum", "TALLY_TOTAL_SCORE");
    auto request = order("classic");
    request.set_leaderboard("named.sum");
    request.mutable_seats(0)->set_player_id(id);
    enter(*phone, parsed<v1::Game>(create(request).body).game_id());
    const std::int64_t oldest_score = play_hint(*phone).state().score();
    const auto ids = play_for_sum(many_games);
    // Each time, the first slice is done and nobody goes on with it.
    const auto interrupt = [&](const std::string& game, const std::function<void()>& meanwhile) {
        begin_void(game);
        commit();
        restart();
        meanwhile();
        while (work_off(db, {player})) continue;
        return db.number(sum);
    };

    EXPECT_EQ(interrupt(ids[0], [&] { act("VOID", ids[1]); }), 20'980);
    EXPECT_EQ(interrupt(ids[2], [&] { resign(reconnect(*phone)); }), 20'970 + oldest_score);
    const auto delete_game = [&](const std::string& game) {
        const std::vector listing{listings::find(db, from_hex<GameId>(game).value()).value()};
        run_handlers(&Handler::outlive, db, listing);
        games::remove(db, listing[0].number);
    };
    EXPECT_EQ(interrupt(ids[3], [&] { delete_game(ids[10]); }), 20'960 + oldest_score);
    EXPECT_EQ(interrupt(ids[4], [&] { delete_game(ids[2'000]); }), 20'950 + oldest_score);
}

TEST_F(LargeAccount, TheListAndTheExportTakeOneStatementForAThousandLevels) {
    const auto statements = [&](const std::string& path) {
        *cost = {};
        EXPECT_EQ(call(*phone, "GET", path).status, 200);
        return cost->statements;
    };
    const std::int64_t for_list = statements("leaderboards");
    const std::int64_t for_export = statements("me/export");
    win_levels(many_levels);
    // Its id comes behind those of all the others.
    seed([&] { add_win(Mode::campaign, level_leaderboard("last"), 70); });
    EXPECT_EQ(statements("leaderboards"), for_list + 1);
    EXPECT_EQ(statements("me/export"), for_export + 1);
    EXPECT_EQ(read<v1::ListLeaderboardsResponse>(*phone, "leaderboards").leaderboards().rbegin()->mine().score(), 70U);
    const auto exported = read<v1::ExportResponse>(*phone, "me/export").leaderboards();
    ASSERT_EQ(exported.size(), many_levels + 1);
    EXPECT_EQ(exported[0].id(), "level.last");
    EXPECT_EQ(exported[many_levels].id(), "level.l0");
}

/// Counts the round trips that a database far away would take, beside those that end transactions.
class RoundTrips : public StaffFixture {
protected:
    void SetUp() override {
        if (FaultyDatabase::is_postgres()) GTEST_SKIP() << "they are counted on SQLite";
        machine.database.is_far = true;
    }

    std::int64_t of(const std::function<void()>& work) {
        machine.database.round_trips = 0;
        work();
        return machine.database.round_trips;
    }
};

TEST_F(RoundTrips, OfASignInAndOfMakingAndEndingGames) {
    const std::string token = new_guest();
    EXPECT_EQ(of([&] { sign_in(token); }), 1);
    Phone& one = sign_in(token);
    Phone& other = sign_in();
    // The first makes the leaderboards.
    play(one, "MODE_TIMED", 1);
    beat(one, other);

    start_alone(one, "MODE_TIMED");
    move(one);
    EXPECT_EQ(of([&] { resign(one); }), 3);
    begin_duel(one, other, "named.cup");
    EXPECT_EQ(of([&] { resign(one); }), 5) << "the last reads the new ratings for the standings";

    const auto player = [&](const Phone& phone) { return from_hex<PlayerId>(id_of(phone)).value(); };
    const GameRequest duel{.mode = Mode::duel, .seats = {{player(one), "a"}, {player(other), "b"}}, .rated = true};
    const GameFactory factory(machine, machine.limits, node().catalog(), 0, duel);
    EXPECT_EQ(of([&] {
                  machine.database.interleave(2,
                                              [&](std::size_t i) { EXPECT_TRUE(i != 0 || factory(machine.database)); });
              }),
              5);
}

TEST_F(RoundTrips, OfAPageDoNotGrowWithItsRows) {
    const std::vector<std::string> pages{"leaderboards/rating.duel", "events", "actions", "leaderboards", "replays"};
    const auto of_pages = [&] {
        std::vector<std::int64_t> trips(pages.size());
        for (std::size_t i = 0; i < pages.size(); ++i)
            trips[i] = of([&] { EXPECT_EQ(admin("GET", pages[i]).status, 200); });
        return trips;
    };
    const auto add_rows = [&](int count) {
        for (int i = 0; i < count; ++i) {
            Phone& winner = sign_in();
            beat(winner, sign_in(), "named." + id_of(winner));
            undo(act("HIDE", id_of(winner)));
        }
    };
    add_rows(2);
    const auto of_few = of_pages();
    add_rows(6);
    EXPECT_EQ(of_pages(), of_few);
}

using Ranks = StaffFixture;

TEST_F(Ranks, AnEndingOnlyAppendsItsChangeAndAJobFoldsThat) {
    Phone& phone = sign_in();
    start_alone(phone, "MODE_TIMED");
    const auto score = move(phone).state().score();
    resign(phone);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM score_counts"), 0);
    EXPECT_EQ(board(phone, "timed.all").leaderboard().players(), 1U);
    wait(6s);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM score_changes"), 0);
    EXPECT_EQ(board(phone, "timed.all").leaderboard().players(), 1U);
    EXPECT_THAT(ranks(phone, "timed.all"), ElementsAre(Pair(1, score)));
}

TEST_F(Ranks, TwoFoldsInOneCommitCountAChangeOnce) {
    Database& db = machine.database;
    machine.database.is_far = true;
    score_counts::move(db, 1, std::nullopt, 50);
    db.transaction(Access::write, [&] { db.interleave(2, [&](std::size_t) { score_counts::fold(db); }); });
    EXPECT_EQ(score_counts::above(db, 1, 0), 1);
}

// All on one thread, so a wait for another's lock would never end.
TEST_F(Ranks, NoEndingWaitsForAnotherOrForAFoldAndALateChangeIsNotLost) {
    if (!FaultyDatabase::is_postgres()) GTEST_SKIP() << "SQLite has one writer";
    Database& db = machine.database;
    const auto late = open_postgres(FaultyDatabase::postgres_url());
    const auto folder = open_postgres(FaultyDatabase::postgres_url());
    const auto send = [](Database& connection) { connection.number("SELECT 1"); };
    score_counts::move(db, 1, std::nullopt, 50);
    late->begin(Access::write);
    score_counts::move(*late, 1, std::nullopt, 50);
    send(*late);
    score_counts::move(db, 1, std::nullopt, 50);

    folder->begin(Access::write);
    score_counts::fold(*folder);
    send(*folder);
    db.transaction(Access::write, [&] { score_counts::move(db, 1, 50, 60); });
    late->commit();
    EXPECT_EQ(score_counts::above(db, 1, 49), 3);
    folder->commit();
    EXPECT_EQ(db.number("SELECT count(*) FROM score_changes"), 2);
    EXPECT_EQ(score_counts::fold(db), score_counts::Folded::all);
    EXPECT_EQ(score_counts::above(db, 1, 49), 3);
    EXPECT_EQ(score_counts::above(db, 1, 50), 1);
}

}  // namespace
}  // namespace match3::server
