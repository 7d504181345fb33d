// What is counted, and when. stats_recount_test.cpp checks the figures themselves.

#include "server/audit/audit.hpp"
#include "server/services/payments.hpp"
#include "server/stats/csv.hpp"
#include "server/store/backups.hpp"
#include "tests/sim/database_copies.hpp"
#include "tests/unit/server/stats_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Statistics : public StatsFixture {
protected:
    std::int64_t rows_in(const char* sql) { return machine.database.number(sql); }

    /// In all tables of the statistics.
    std::int64_t rows_about(const std::string& player) {
        return machine.database.number(
            "SELECT count(*) FROM (SELECT player FROM counted_games UNION ALL SELECT player FROM counted_tries "
            "UNION ALL SELECT player FROM counted_players UNION ALL SELECT player FROM counted_days "
            "UNION ALL SELECT player FROM counted_items UNION ALL SELECT player FROM recounts) AS rows WHERE player = "
            "$1",
            {from_hex<PlayerId>(player)});
    }

    void let_retention_work(int days_later) {
        skip_days(days_later);
        wait(6s);
    }

    void post_coins(const std::string& who, LedgerCause cause, std::int64_t amount) {
        const PlayerId player = from_hex<PlayerId>(player_id(who)).value();
        const Posting posting{cause, "key " + std::to_string(++postings_)};
        node().commits().add({[&](Database& db) {
            pay(db, node().catalog(), player, posting, {{"coins", amount}}, machine.utc_ms());
        }});
        settle();
    }

    std::pair<std::int64_t, std::int64_t> coins_today() {
        const v1::DayStats day = today();
        return day.items().empty() ? std::pair<std::int64_t, std::int64_t>()
                                   : std::pair(day.items(0).earned(), day.items(0).spent());
    }

    std::vector<std::string> audit_problems() {
        std::vector<std::string> found;
        audit(machine.database, {}, {[&](const AuditProblem& problem) { found.push_back(problem.reason); }});
        return found;
    }

private:
    int postings_ = 0;
};

TEST_F(Statistics, AGameCountsFromItsStartAndOnlyOnce) {
    Phone& phone = begin_level("ada", "a");
    EXPECT_EQ(in_brief("a"), "1 1 0");
    EXPECT_EQ(figures("a").left(), 1U);
    play_hint(phone);
    EXPECT_EQ(in_brief("a"), "1 1 1");
    EXPECT_EQ(figures("a").left(), 0U);
    EXPECT_EQ(today().games(), 1U);
}

TEST_F(Statistics, WithoutStartsInTheFeedAGameCountsFromItsEnd) {
    machine.limits.feed_starts = false;
    Phone& phone = begin_level("ada", "a");
    EXPECT_EQ(in_brief("a"), "0 0 0");
    play_hint(phone);
    EXPECT_EQ(in_brief("a"), "1 1 1");
}

TEST_F(Statistics, OtherModesCountOnlyForTheDayAndTheBotNever) {
    play_hint(join(order("a")));
    EXPECT_EQ(in_brief("a"), "0 0 0");
    EXPECT_EQ(today().players(), 1U);

    modes().duel_level = "arena";
    serve(chapter("abc"), {{"levels/arena.toml", "colors = 5"}});
    EXPECT_TRUE(request_game(sign_in(), "MODE_DUEL", "").has_game_assigned());
    ASSERT_EQ(rows_in("SELECT count(*) FROM players WHERE bot = 1"), 1);
    EXPECT_EQ(today().players(), 2U);
    EXPECT_EQ(today().games(), 2U);
}

TEST_F(Statistics, OfTwoBatchesWithTheSameGamesOnlyOneIsStored) {
    play_level("ada", "a");
    wait(300ms);
    const stats::Batch one = next_batch();
    const stats::Batch other = next_batch();
    EXPECT_TRUE(store(one));
    EXPECT_FALSE(store(other));
    EXPECT_EQ(in_brief("a"), "1 1 1");
}

TEST_F(Statistics, ABatchThatWasReadBeforeARestoreIsNotStored) {
    if (FaultyDatabase::is_postgres()) GTEST_SKIP() << "it restores SQLite's files";
    play_level("ada", "a");
    count_all();
    DatabaseCopies copies{machine.database};
    const std::string backup = copies.take();
    backups::mark(*DatabaseCopies::open(backup), machine.utc_ms());
    play_level("bob", "a");
    wait(300ms);
    const stats::Batch of_lost_games = next_batch();
    copies.go_back_to(backup);
    restart();
    serve_levels(mixed_level);
    EXPECT_FALSE(store(of_lost_games));
    play_level("ada", "a");
    EXPECT_EQ(in_brief("a"), "1 2 2");
}

TEST_F(Statistics, AVoidTakesAGameOutAndItsUndoingGivesItBack) {
    const std::string first = play_level("ada", "a");
    Phone& in_play = begin_level("ada", "a");
    const std::string cancelled = begin_level("bob", "a").game_id;
    EXPECT_EQ(in_brief("a"), "2 3 1");
    admin("POST", "games/" + cancelled + "/cancel");
    const std::string of_first = decide("VOID", first);
    const std::string of_second = decide("VOID", in_play.game_id);
    EXPECT_EQ(in_brief("a"), "0 0 0");
    EXPECT_EQ(today().new_players(), 0U);
    play_hint(in_play);
    EXPECT_EQ(in_brief("a"), "0 0 0");
    take_back(of_second);
    take_back(of_first);
    EXPECT_EQ(in_brief("a"), "1 2 2");
}

TEST_F(Statistics, RetentionWaitsForCountingAndLeavesTheFigures) {
    machine.limits.keep_games_days = 2;
    for (const char* level : {"a", "b", "c"}) play_level("ada", level);
    let_retention_work(10);
    EXPECT_EQ(rows_in("SELECT count(*) FROM games"), 3);
    count_all();
    const std::string before = admin("GET", "level-stats").body;
    let_retention_work(0);
    EXPECT_EQ(rows_in("SELECT count(*) FROM games") + rows_in("SELECT count(*) FROM events"), 0);
    EXPECT_EQ(admin("GET", "level-stats").body, before);
    EXPECT_EQ(figures("c").never_came_back().count(), 1U);
    EXPECT_THAT(get<v1::GetLevelStatsResponse>("level-stats/a").samples(), IsEmpty());
}

TEST_F(Statistics, ATestAccountGoesWithItsEarlierGamesEvenOnceTheyAreDeleted) {
    machine.limits.keep_games_days = 2;
    play_level("bob", "a");
    const auto all_figures = [this] {
        count_all();
        return admin("GET", "level-stats").body + admin("GET", "level-stats/c").body + admin("GET", "daily-stats").body;
    };
    for (int game = 0; game < 4; ++game) {
        for (const char* level : {"a", "b", "c"}) play_level("ada", level);
    }
    count_all();
    let_retention_work(10);
    ASSERT_EQ(rows_in("SELECT count(*) FROM games"), 0);
    const std::string with_ada = all_figures();

    const std::string mark = decide("MARK_TEST", player_id("ada"));
    EXPECT_TRUE(get<v1::Player>("players/" + player_id("ada")).test());
    EXPECT_EQ(in_brief("a") + ", " + in_brief("b"), "1 1 1, 0 0 0");
    take_back(mark);
    EXPECT_EQ(all_figures(), with_ada);

    const std::string again = decide("MARK_TEST", player_id("ada"));
    play_level("ada", "a");
    EXPECT_EQ(in_brief("a"), "1 1 1");
    take_back(again);
    EXPECT_EQ(in_brief("a"), "2 6 6");
    EXPECT_THAT(audit_problems(), IsEmpty());
}

TEST_F(Statistics, KeepNothingOfADeletedPlayer) {
    play_level("bob", "a");
    for (int game = 0; game < 7; ++game) play_level("ada", "a");
    post_coins("ada", LedgerCause::grant, 5);
    const std::string ada = player_id("ada");
    count_all();
    const auto exported = parsed<v1::ExportResponse>(http("GET", "/api/v1/me/export", token_for(ada)).body);
    EXPECT_EQ(to_json(exported.games_by_level(0)) + to_json(exported.games_by_day(0)),
              R"({"on":"a","games":7}{"on":"2027-01-15","games":7})");

    // It has been read, and is stored only after the deletion.
    play_level("ada", "b");
    wait(300ms);
    const stats::Batch late = next_batch();
    admin("DELETE", "players/" + ada);
    EXPECT_TRUE(store(late));
    EXPECT_EQ(in_brief("a") + ", " + in_brief("b"), "1 1 1, 0 0 0");
    EXPECT_EQ(today().players(), 1U);
    EXPECT_THAT(today().items(), IsEmpty());
    EXPECT_EQ(rows_about(ada), 0);
}

TEST_F(Statistics, AGuestWhoLeftAtOnceStillCountsWhenRetentionHasRemovedThem) {
    Phone& phone = sign_in();
    const std::string guest = id_of(phone);
    enter(phone, request_game(phone, "MODE_CAMPAIGN", "a").game_assigned().game_id());
    resign(phone);
    let_retention_work(8);
    EXPECT_EQ(rows_in("SELECT count(*) FROM games"), 1) << "it has not been counted";
    count_all();
    let_retention_work(0);
    EXPECT_THAT(get<v1::ListEventsResponse>("events").events(), IsEmpty()) << "its start goes with it";
    let_retention_work(31);
    ASSERT_EQ(admin("GET", "players/" + guest).status, 404);
    EXPECT_EQ(in_brief("a"), "1 1 0");
    EXPECT_EQ(figures("a").never_came_back().count(), 1U);
    EXPECT_EQ(rows_about(guest), 0);
}

TEST_F(Statistics, GamesFromBeforeCountingBeganAreCountedBesideNewOnes) {
    machine.limits.keep_games_days = 2;
    for (int game = 0; game < 12; ++game) play_level("ada", game < 9 ? "b" : "a");
    begin_level("bob", "a");
    wait(300ms);
    // As the migration does.
    machine.database.script(
        "UPDATE counted SET position = (SELECT last FROM feed), old_games = (SELECT max(number) FROM games)");
    let_retention_work(5);
    play_level("cy", "b");
    wait(300ms);
    ASSERT_TRUE(store(next_batch()));
    const auto first = get<v1::ListLevelStatsResponse>("level-stats");
    EXPECT_TRUE(first.catching_up());
    EXPECT_EQ(first.levels(1).games(), 1U) << "the new game comes first";
    EXPECT_EQ(in_brief("a") + ", " + in_brief("b"), "2 4 3, 2 10 0");
    EXPECT_FALSE(get<v1::ListLevelStatsResponse>("level-stats").catching_up());
    EXPECT_EQ(today().new_players(), 1U);
}

TEST_F(Statistics, ItemsFollowTheLedger) {
    post_coins("ada", LedgerCause::grant, 100);
    post_coins("ada", LedgerCause::purchase, -30);
    post_coins("bob", LedgerCause::first_win, 20);
    post_coins("bob", LedgerCause::booster, -8);
    EXPECT_EQ(coins_today(), std::pair(120L, 38L));
    post_coins("bob", LedgerCause::booster_returned, 8);
    post_coins("bob", LedgerCause::game_voided, -20);
    EXPECT_EQ(coins_today(), std::pair(100L, 30L));
    const std::string mark = decide("MARK_TEST", player_id("ada"));
    post_coins("ada", LedgerCause::grant, 1);
    EXPECT_EQ(coins_today(), std::pair(0L, 0L));
    take_back(mark);
    EXPECT_EQ(coins_today(), std::pair(101L, 30L));
    EXPECT_EQ(admin("GET", "daily-stats.csv?days=1").body,
              "day,players,new_players,games,back_next_day,back_after_week,back_after_month,earned_coins,spent_coins\n"
              "2027-01-15,0,0,0,,,,101,30\n");
}

TEST_F(Statistics, TheFeedTellsOfAStartAndOfTheGoalLeftAtALoss) {
    const std::string lost = play_level("ada", "b");
    play_level("ada", "a");
    const auto feed = get<v1::ListEventsResponse>("events");
    ASSERT_EQ(feed.events_size(), 4);
    EXPECT_EQ(feed.events(0).game_started().game_id(), lost);
    const v1::GameSeat& seat = feed.events(1).game_finished().seats(0);
    ASSERT_EQ(seat.goals_left_size(), 1);
    EXPECT_EQ(to_json(seat.goals_left(0)),
              R"({"what":"score","asked":1000000,"left":)" + std::to_string(1'000'000 - seat.result().score()) + "}");
    EXPECT_THAT(feed.events(3).game_finished().seats(0).goals_left(), IsEmpty());
}

TEST_F(Statistics, AGameWhoseReplayIsDamagedStillCountsByItsResult) {
    play_level("ada", "a");
    machine.database.run("UPDATE replays SET bytes = $1", {Blob{"cut short"}});
    EXPECT_EQ(in_brief("a"), "1 1 1");
    EXPECT_FALSE(figures("a").has_moves_left());
}

TEST_F(Statistics, TheListHasTheCampaignInOrderAndThenRetiredLevels) {
    play_level("ada", "a");
    count_all();
    std::string ids = "'c'";
    GameFiles files;
    for (int level = 0; level < 260; ++level) {
        ids += ", 'level-" + std::to_string(level) + "'";
        files["levels/level-" + std::to_string(level) + ".toml"] = easy_level;
    }
    serve("[[chapters]]\nname = 'Long'\nlevels = [" + ids + "]\n", files);
    const auto first = get<v1::ListLevelStatsResponse>("level-stats");
    const auto last = get<v1::ListLevelStatsResponse>("level-stats?after=" + first.next());
    EXPECT_EQ(first.levels(0).level(), "c");
    EXPECT_EQ(last.levels(0).place(), 251U);
    EXPECT_EQ(first.levels_size() + last.levels_size(), 262);
    EXPECT_EQ(last.levels().rbegin()->level() + last.next(), "a");
    EXPECT_EQ(last.levels().rbegin()->place(), 0U);
}

TEST_F(Statistics, BadRequestsAreToldTheirCause) {
    for (const char* path :
         {"level-stats?after=nowhere", "daily-stats?days=0", "daily-stats?days=367", "daily-stats?days=x",
          "daily-stats?until=2027-02-30", "daily-stats.csv?until=today", "level-stats?level=a"}) {
        EXPECT_THAT(admin("GET", path), FailsWith(400, v1::ERROR_CODE_MALFORMED)) << path;
    }
    for (const char* path : {"level-stats/nowhere", "level-stats/%ff", "level-stats/a?version=%00"}) {
        EXPECT_THAT(admin("GET", path), FailsWith(404, v1::ERROR_CODE_NOT_FOUND)) << path;
    }
}

TEST_F(Statistics, TheAuditNoticesRowsThatHaveBeenChanged) {
    play_level("ada", "b");
    count_all();
    EXPECT_THAT(audit_problems(), IsEmpty());
    machine.database.script("UPDATE counted_games SET outcome = 1; UPDATE players SET test = 1");
    EXPECT_THAT(audit_problems(),
                ElementsAre(HasSubstr("staff did not mark"), HasSubstr("on b are wrong"), HasSubstr("another result")));
}

TEST(Csv, TextStaysText) {
    EXPECT_EQ(stats::csv_line({"", "a,b", "say \"hi\"", "=1+1", "-level", "-12"}),
              ",\"a,b\",\"say \"\"hi\"\"\",'=1+1,'-level,-12\n");
}

}  // namespace
}  // namespace match3::server
