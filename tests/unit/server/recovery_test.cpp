#include "server/store/epochs.hpp"
#include "tests/unit/server/node_fixture.hpp"

namespace match3::server {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using Recovery = NodeFixture;
using Housekeeping = NodeFixture;
using Migrations = NodeFixture;
using Fault = FaultyDatabase::Fault;

TEST_F(Recovery, AnAnsweredMoveSurvivesACrashAndAnUncommittedOneWasNeverSeen) {
    Phone& phone = start("classic");
    play_hint(phone);
    send(phone, hint_message(phone));
    restart();
    EXPECT_TRUE(phone.inbox.empty());
    EXPECT_EQ(reconnect(phone).state.SerializeAsString(), phone.state.SerializeAsString());
}

TEST_F(Recovery, ALongLogIsReadToItsEnd) {
    Phone* phone = &start("classic");
    std::uint32_t played = 0;
    for (const std::uint32_t rows : {255, 256, 257, 600}) {
        for (played += rows; phone->state.moves() < played; wait(30ms)) play_hint(*phone);
        restart();
        phone = &reconnect(*phone);
        ASSERT_EQ(phone->state.moves(), played);
    }
}

TEST_F(Recovery, AFailedCommitSendsEveryoneAwayAndPlayResumesByItself) {
    for (const Fault fault : {Fault::commit_fails, Fault::answer_is_lost}) {
        Phone& phone = start("classic");
        const std::string move = hint_message(phone);
        send(phone, move);
        machine.database.fault = fault;
        commit();
        EXPECT_TRUE(phone.inbox.empty());
        EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_TRY_AGAIN);
        EXPECT_EQ(http("GET", "/readyz").status, 503);
        EXPECT_EQ(http("POST", "/api/v1/guests").status, 503);
        EXPECT_EQ(open().close_code, v1::CLOSE_CODE_TRY_AGAIN);

        machine.database.fault = Fault::commit_fails;  // and so does the first try at recovering
        wait(1s);
        EXPECT_EQ(http("GET", "/readyz").status, 200);
        EXPECT_EQ(ask(reconnect(phone), move).update().state().moves(), 1U);
    }
}

TEST_F(Recovery, AWriteThatAlwaysFailsIsNotRetriedInATightLoop) {
    start("countdown");
    machine.database.script("ALTER TABLE games ADD COLUMN refusal INTEGER CHECK (coalesce(epoch, 1) = 1)");
    restart();
    wait(10s);
    EXPECT_THAT(node().counters().failed_commits, testing::AllOf(testing::Ge(30U), testing::Le(42U)));
}

TEST_F(Recovery, AClosedEpochWritesNothing) {
    Phone& phone = start("classic");
    close_epoch(machine.database, epochs::all_open(machine.database).at(0), 0);
    send(phone, hint_message(phone));
    commit();
    EXPECT_TRUE(phone.inbox.empty());
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM log"), 0);
}

TEST_F(Recovery, AStopAnswersWhatIsPendingBeforeItCloses) {
    Phone& phone = start("classic");
    send(phone, hint_message(phone));
    node().stop();
    EXPECT_FALSE(node().ready());
    commit();
    EXPECT_TRUE(node().stopped());
    EXPECT_TRUE(take(phone).has_update());
    EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_TRY_AGAIN);
}

TEST_F(Recovery, AGameWithAGapInItsLogIsSetAsideAndOthersGoOn) {
    Phone& unlucky = start("classic");
    Phone& other = start("classic");
    play_hint(other);
    play_hint(unlucky);
    machine.database.script("DELETE FROM log WHERE position = (SELECT max(position) FROM log)");
    play_hint(unlucky);
    restart();
    EXPECT_EQ(enter(sign_in(unlucky.token), unlucky.game_id).join_refused().error().code(),
              v1::ERROR_CODE_GAME_DAMAGED);
    EXPECT_EQ(play_hint(reconnect(other)).state().moves(), 2U);
}

TEST_F(Recovery, NoDamageToTheLastRowOfTheLogTakesBackAMove) {
    int others_that_went_on = 0;
    std::size_t row_size = 1;
    for (std::size_t place = 0; place <= row_size; ++place) {
        Phone& unlucky = start("classic");
        Phone& other = start("classic");
        play_hint(unlucky);
        std::string row;
        machine.database.run("SELECT entries FROM log ORDER BY position DESC LIMIT 1", {},
                             [&](const Row& last) { row = last.bytes(0); });
        row_size = row.size();
        if (place < row_size) row[place] ^= 1;
        if (place == row_size) row.pop_back();
        machine.database.run("UPDATE log SET entries = $1 WHERE position = (SELECT max(position) FROM log)",
                             {Blob{row}});
        restart();

        EXPECT_EQ(enter(sign_in(unlucky.token), unlucky.game_id).join_refused().error().code(),
                  v1::ERROR_CODE_GAME_DAMAGED)
            << "byte " << place;
        others_that_went_on += enter(sign_in(other.token), other.game_id).has_snapshot() ? 1 : 0;
    }
    // All but the damage that hides whose entry it was: to the game's number, the entry's size and the row's end.
    EXPECT_GE(others_that_went_on, static_cast<int>(row_size) - 2);
}

TEST_F(Recovery, AnEndingThatCouldNotBeStoredIsNotSent) {
    Phone& phone = start("last");
    machine.database.script("UPDATE games SET record = substr(record, 1, 10)");
    send(phone, hint_message(phone));
    settle();
    EXPECT_TRUE(phone.inbox.empty());
    EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_TRY_AGAIN);
}

TEST_F(Recovery, AGameOfALaterReleaseWaitsForItUntouched) {
    machine.limits.unfinished_games = 1;
    for (const std::string column : {"rules_version", "record_format"}) {
        Phone& phone = start("countdown");
        machine.database.script(("UPDATE games SET " + column + " = 99").c_str());
        restart();
        Phone& early = sign_in(phone.token);
        EXPECT_EQ(enter(early, phone.game_id).join_refused().error().code(), v1::ERROR_CODE_UNSUPPORTED);
        EXPECT_TRUE(request_game(early, "MODE_SOLO", "classic").has_game_assigned());

        machine.database.script(("UPDATE games SET " + column + " = 1").c_str());
        EXPECT_EQ(play_hint(reconnect(phone)).state().moves(), 1U);
    }
}

TEST_F(Recovery, AGameWhoseRecordCannotBePlayedIsSetAside) {
    Phone& phone = start("classic");
    play_hint(phone);
    restart();
    machine.database.script("UPDATE games SET record = substr(record, 1, length(record) - 1)");
    EXPECT_EQ(enter(sign_in(phone.token), phone.game_id).join_refused().error().code(), v1::ERROR_CODE_GAME_DAMAGED);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM games WHERE fault IS NOT NULL AND epoch IS NULL"), 1);
}

TEST_F(Recovery, AGameKeepsItsLevelWhenTheFileIsEditedOrRemoved) {
    Phone& edited = start("easy");
    Phone& removed = start("last");
    machine.levels = {parse_level("moves = 50\nwidth = 4", "easy.toml")};
    restart();
    const v1::Snapshot snapshot = enter(sign_in(edited.token), edited.game_id).snapshot();
    EXPECT_EQ(snapshot.allowance().moves(), 2U);
    EXPECT_EQ(snapshot.state().checksum(), edited.state.checksum());
    Phone& back = reconnect(removed);
    play_hint(back);
    EXPECT_EQ(record_of(back).opening.level_id, "last");
}

TEST_F(Recovery, AFinishedGameCanBeLookedAtAgain) {
    Phone& phone = start("last");
    const std::string move = hint_message(phone);
    const std::string answer = ask(phone, move).SerializeAsString();
    restart();
    Phone& back = reconnect(phone);
    EXPECT_TRUE(back.state.has_ending());
    EXPECT_EQ(ask(back, move).SerializeAsString(), answer);
}

TEST_F(Housekeeping, TheLogStaysShortWhilePlayGoesOn) {
    Phone& phone = start("classic");
    for (int second = 0; second < 200; ++second) {
        play_hint(phone);
        wait(1s);
        ASSERT_LE(machine.database.number("SELECT count(*) FROM log"), 35);
    }
    restart();
    EXPECT_EQ(reconnect(phone).state.moves(), 200U);
}

TEST_F(Housekeeping, AnIdleGameLeavesMemoryAndComesBack) {
    Phone& phone = start("classic");
    play_hint(phone);
    node().closed(phone.connection);
    wait(65s);
    EXPECT_EQ(node().games().size(), 0U);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM games WHERE epoch IS NULL"), 1);
    play_hint(reconnect(phone));
    restart();
    EXPECT_EQ(reconnect(phone).state.moves(), 2U);
}

TEST_F(Housekeeping, GamesLeftForThirtyDaysEnd) {
    Phone& phone = start("classic");
    for (int i = 0; i < 70; ++i) request_game(sign_in(), "MODE_SOLO", "classic");  // never started
    restart();
    restart(29 * 24h);
    wait(2s);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM games WHERE end_reason IS NULL"), 71);
    restart(2 * 24h);
    wait(2s);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM games WHERE void_reason = 1"), 70);
    EXPECT_EQ(record_of(phone).ending.value(), (Ending{EndReason::abandoned, {{Verdict::lost, 0, 0}}}));
}

TEST_F(Migrations, ADatabaseFromALaterReleaseOpensUnlessItSaysOtherwise) {
    Phone& phone = start("classic");
    machine.database.script("INSERT INTO migrations VALUES (1000, '8.0.0', 0); ALTER TABLE games ADD COLUMN more TEXT");
    restart();
    EXPECT_EQ(play_hint(reconnect(phone)).state().moves(), 1U);

    machine.database.script("INSERT INTO migrations VALUES (1001, '9.0.0', 1)");
    const auto is_refused = ThrowsMessage<StorageError>(HasSubstr("needs match3 9.0.0 or later"));
    machine.database.script("UPDATE epochs SET lease_ms = 1");
    EXPECT_THAT([&] { machine.close_expired_epoch(); }, is_refused);
    EXPECT_THAT([&] { restart(); }, is_refused);
}

}  // namespace
}  // namespace match3::server
