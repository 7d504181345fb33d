// The database goes back, and nobody says so.

#include "tests/unit/server/cluster_fixture.hpp"
#include "tests/unit/server/feed_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Fault = FaultyDatabase::Fault;

template <class Base>
class GoingBack : public FeedFixture<Base> {
protected:
    void SetUp() override {
        if (FaultyDatabase::is_postgres()) GTEST_SKIP() << "it copies SQLite's files";
    }

    std::int64_t restores() { return this->machine.database.number("SELECT count(*) - 1 FROM eras"); }

    v1::Error refusal_of(const Phone& phone) {
        return this->enter(this->sign_in(phone.token), phone.game_id).join_refused().error();
    }
};

class LostHistory : public GoingBack<BackendFixture> {
protected:
    void fail_over_to(const std::string& copy) {
        copies.go_back_to(copy);
        node().recover("the connection is lost", {});
        wait(1s);
    }

    /// With the whole data folder, so that nobody remembers.
    void put_back(const std::string& copy) {
        machine.crash();
        machine.receipts.clear();
        restore(copy);
        wait(1s);
    }

    Response events_after(const std::string& cursor) { return admin("GET", "events?after=" + cursor); }
};

TEST_F(LostHistory, OneLostMoveMakesUnfinishedGamesVoid) {
    Phone& phone = join(order("classic"));
    std::string cursor = end_of_feed();
    const std::string standby = copies.take();
    play_hint(phone);
    fail_over_to(standby);
    EXPECT_EQ(refusal_of(phone).code(), v1::ERROR_CODE_GAME_VOID);
    EXPECT_THAT(read(cursor), ElementsAre("restored", "voided life 1"));
    restart();
    EXPECT_EQ(restores(), 1);
}

TEST_F(LostHistory, AGameThatWasNeverInTheStandbyIsSaidToBeLost) {
    Phone& phone = sign_in();
    const std::string standby = copies.take();
    enter(phone, request_game(phone, "MODE_SOLO", "classic").game_assigned().game_id());
    fail_over_to(standby);
    EXPECT_EQ(refusal_of(phone).code(), v1::ERROR_CODE_NOT_FOUND);
    EXPECT_THAT(refusal_of(phone).message(), HasSubstr("lost in a restore"));
}

TEST_F(LostHistory, AFailoverThatLosesNothingChangesNothing) {
    Phone& phone = join(order("classic"));
    play_hint(phone);
    std::string cursor = end_of_feed();
    fail_over_to(copies.take());
    play_hint(reconnect(phone));
    // Now the move has left the log.
    wait(40s);
    ASSERT_EQ(machine.database.number("SELECT count(*) FROM log"), 0);
    fail_over_to(copies.take());
    EXPECT_EQ(reconnect(phone).state.number(), 2U);
    EXPECT_THAT(read(cursor), IsEmpty());
}

TEST_F(LostHistory, ACommitWhoseAnswerWasLostIsNotMissed) {
    Phone& phone = join(order("classic"));
    const std::string standby = copies.take();
    send(phone, hint_message(phone));
    machine.database.fault = Fault::answer_is_lost;
    commit();
    copies.go_back_to(standby);
    wait(1s);
    EXPECT_EQ(reconnect(phone).state.number(), 0U);
    EXPECT_EQ(restores(), 0);
}

TEST_F(LostHistory, ALogThatAnEarlierReleaseDeletedIsNotMissed) {
    Phone& phone = join(order("classic"));
    play_hint(phone);
    machine.crash();
    close_epoch(machine.database, machine.receipts.at(0).epoch, machine.utc_ms());
    machine.database.script("UPDATE openings SET logged = 0, closed = 0");
    restart();
    EXPECT_EQ(reconnect(phone).state.number(), 1U);
}

TEST_F(LostHistory, AReceiptOutlastsARestart) {
    Phone& phone = join(order("classic"));
    const std::string standby = copies.take();
    ask(phone, R"({"resign": {}})");
    restore(standby);
    EXPECT_EQ(refusal_of(phone).code(), v1::ERROR_CODE_GAME_VOID);
}

TEST_F(LostHistory, AReceiptIsNotFooledByAnotherEpochOfTheSameNumber) {
    const std::string standby = copies.take();
    restart();
    machine.crash();
    const std::vector<Receipt> receipts = machine.receipts;
    put_back(standby);
    machine.crash();
    ASSERT_EQ(machine.receipts.at(0).epoch, receipts.at(0).epoch);
    machine.receipts = receipts;
    restart();
    EXPECT_EQ(restores(), 1);
}

TEST_F(LostHistory, AReceiptMeansNothingToAnotherDatabase) {
    finish_a_game();
    machine.database.replace(open_sqlite(":memory:", Access::write));
    restart();
    EXPECT_EQ(restores(), 0);
}

TEST_F(LostHistory, ACursorProvesALossThatNobodyRemembersAndSkipsNothing) {
    finish_a_game();
    Phone& old = join(order("classic"));
    const std::string copy = copies.take();
    const std::int64_t copied_ms = machine.utc_ms();
    finish_a_game();
    finish_a_game();
    std::string cursor = end_of_feed();
    const std::string stale = cursor;

    put_back(copy);
    const std::int64_t resumed_ms = machine.utc_ms();
    for (int i = 0; i < 3; ++i) finish_a_game();
    Phone& fresh = join(order("classic"));
    EXPECT_EQ(restores(), 0);
    EXPECT_THAT(read(cursor),
                ElementsAre("finished life 5", "finished life 6", "finished life 7", "restored", "voided life 2"));
    EXPECT_EQ(refusal_of(old).code(), v1::ERROR_CODE_GAME_VOID);
    play_hint(reconnect(fresh));

    const v1::Event restored = parsed<v1::ListEventsResponse>(events_after(stale).body).events().at(3);
    EXPECT_EQ(restores(), 1);
    const auto in_ms = [](const auto& time) { return time.seconds() * 1'000 + time.nanos() / 1'000'000; };
    EXPECT_LE(in_ms(restored.restored().backup_taken()), copied_ms);
    EXPECT_GT(in_ms(restored.time()), copied_ms);
    EXPECT_LE(in_ms(restored.time()), resumed_ms);
}

TEST_F(LostHistory, ACursorFromManyRestartsLaterIsRefusedAndStillProvesTheLoss) {
    Phone& phone = join(order("classic"));
    const std::string copy = copies.take();
    for (std::size_t i = 0; i < max_spans_in_cursor; ++i) {
        restart();
        finish_a_game();
    }
    const std::string cursor = end_of_feed();
    put_back(copy);
    for (int i = 0; i < 5; ++i) finish_a_game();
    for (int i = 0; i < 2; ++i) EXPECT_THAT(events_after(cursor), FailsWith(410, v1::ERROR_CODE_CURSOR_EXPIRED));
    EXPECT_EQ(refusal_of(phone).code(), v1::ERROR_CODE_GAME_VOID);
    EXPECT_EQ(restores(), 1);
}

TEST_F(LostHistory, ABackupFromManyRestartsAgoStillLeadsACursorToTheRestore) {
    finish_a_game();
    const std::string backup = back_up();
    for (std::size_t i = 0; i <= max_spans_in_cursor; ++i) {
        restart();
        finish_a_game();
    }
    std::string cursor = end_of_feed();
    restore(backup);
    EXPECT_THAT(read(cursor), ElementsAre("restored"));
}

TEST_F(LostHistory, ALaterRestoreDoesNotHideAnEarlierLoss) {
    finish_a_game();
    const std::string copy = copies.take();
    finish_a_game();
    std::string cursor = end_of_feed();
    put_back(copy);
    finish_a_game();
    restore(back_up());
    EXPECT_THAT(read(cursor), ElementsAre("finished life 3", "restored"));
}

TEST_F(LostHistory, NoChangeToACursorMakesAGameVoid) {
    finish_a_game();
    Phone& phone = join(order("classic"));
    const std::string cursor = end_of_feed();
    for (std::size_t at = 0; at < cursor.size(); ++at) {
        std::string forged = cursor;
        forged[at] = forged[at] == '9' ? '8' : '9';
        const int status = events_after(forged).status;
        EXPECT_TRUE(status == 400 || status == 410) << forged << " gave " << status;
    }
    const std::string timeline = cursor.substr(0, cursor.find('-'));
    EXPECT_THAT(events_after(timeline + "-99"), FailsWith(410, v1::ERROR_CODE_CURSOR_EXPIRED));
    EXPECT_EQ(restores(), 0);
    play_hint(phone);
}

TEST_F(LostHistory, TheCursorOfACopyThatRunsBesideItsOriginalVoidsNothingThere) {
    finish_a_game();
    const std::string staging = copies.take();
    finish_a_game();
    const std::string production = copies.take();
    put_back(staging);
    for (int i = 0; i < 3; ++i) finish_a_game();
    const std::string cursor = end_of_feed();
    put_back(production);
    EXPECT_THAT(events_after(cursor), FailsWith(410, v1::ERROR_CODE_CURSOR_EXPIRED));
    EXPECT_EQ(restores(), 0);
}

TEST_F(LostHistory, ACursorWithoutASealIsGoodOnlyForWhatAnEarlierReleaseWrote) {
    finish_a_game();
    finish_a_game();
    machine.database.script("DELETE FROM spans WHERE start > 0");
    restart();
    finish_a_game();
    const std::string timeline = end_of_feed().substr(0, 2 * sizeof(TimelineId));
    std::string cursor = timeline + "-1";
    EXPECT_THAT(read(cursor), ElementsAre("finished life 2", "finished life 3"));
    EXPECT_THAT(events_after(timeline + "-3"), FailsWith(410, v1::ERROR_CODE_CURSOR_EXPIRED));
}

using LostHistoryOfNodes = GoingBack<ClusterFixture>;

TEST_F(LostHistoryOfNodes, OneRestoreServesAllAndNoNodeKeepsAGame) {
    at(1);
    Phone& phone = join(order("classic"));
    std::string cursor = end_of_feed();
    const std::string standby = copies.take();
    ask(phone, R"({"resign": {}})");
    wait(1s);
    EXPECT_THAT(read(cursor), ElementsAre("finished life 1"));

    copies.go_back_to(standby);
    at(2).recover("the connection is lost", {});
    wait(3s);
    EXPECT_EQ(restores(), 1);
    for (int number = 0; number < 3; ++number) {
        at(number);
        EXPECT_EQ(refusal_of(phone).code(), v1::ERROR_CODE_GAME_VOID) << number;
    }
    EXPECT_THAT(read(cursor), ElementsAre("restored", "voided life 1"));

    at(1);
    Phone& banned = sign_in(token_for(player_id("bob")));
    at(0);
    admin("PUT", "players/" + player_id("bob") + "/ban");
    wait(1s);
    EXPECT_EQ(banned.close_code, v1::CLOSE_CODE_BANNED);
}

TEST_F(LostHistoryOfNodes, EventsThatWaitedInABackupFollowTheRestore) {
    finish_a_game();
    const std::string backup = back_up();
    std::string cursor = end_of_feed();
    for (int number = 0; number < 3; ++number) kill(number);
    restore(backup);
    EXPECT_THAT(read(cursor), ElementsAre("restored", "finished life 1"));
}

}  // namespace
}  // namespace match3::server
