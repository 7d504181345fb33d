#include "tests/unit/server/contest_fixture.hpp"

namespace match3::server {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;
using Race = ContestFixture;
using OneSeat = ContestFixture;
using BotOpponent = ContestFixture;

TEST_F(OneSeat, ATimedGameHasTheSettingsClockAndNoHint) {
    Phone& phone = sign_in();
    EXPECT_EQ(request_game(phone, "MODE_TIMED", "easy").start_refused().error().code(), v1::ERROR_CODE_MALFORMED);
    const v1::Snapshot first = enter(phone, request_game(phone, "MODE_TIMED", "").game_assigned().game_id()).snapshot();
    EXPECT_EQ(first.allowance().seconds(), 60U);
    EXPECT_FALSE(first.state().has_hint());
    EXPECT_FALSE(move(phone).state().has_hint());
    wait(60s);
    EXPECT_EQ(phone.state.ending().reason(), v1::END_REASON_OUT_OF_TIME);
    EXPECT_EQ(record_of(phone).opening.mode, Mode::timed);
    EXPECT_TRUE(phone.standings.empty());
}

TEST_F(OneSeat, ALostAnswerDoesNotBurnTheDailyTry) {
    Phone& phone = sign_in();
    const std::string ranked = request_game(phone, "MODE_DAILY", "").game_assigned().game_id();
    EXPECT_EQ(request_game(phone, "MODE_DAILY", "").game_assigned().game_id(), ranked);
    EXPECT_FALSE(enter(phone, ranked).snapshot().state().has_hint());
    ask(phone, resign_message);
    const v1::GameAssigned next = request_game(phone, "MODE_DAILY", "").game_assigned();
    EXPECT_EQ(next.mode(), v1::MODE_DAILY);
    EXPECT_NE(next.game_id(), ranked);
}

TEST_F(OneSeat, AModeWhoseLevelDoesNotSuitItSaysSo) {
    modes().timed_level = "gone";
    modes().duel_level = "easy";
    Phone& phone = sign_in();
    EXPECT_EQ(request_game(phone, "MODE_TIMED", "").start_refused().error().message(),
              "timed-level cannot be \"gone\": there is no such level");
    EXPECT_EQ(request(phone, "enterQueue", mode_field("MODE_DUEL")).start_refused().error().code(),
              v1::ERROR_CODE_BAD_LEVEL);
}

TEST_F(Race, TwoMovesInOneInstantBothCountAndOnlyScoresCross) {
    const auto [first, second] = start_pair("MODE_RACE");
    EXPECT_EQ(first.state.checksum(), second.state.checksum());
    send(first, legal_move(first));
    send(second, legal_move(second));
    settle();
    EXPECT_EQ(take(first).update().state().moves(), 1U);
    EXPECT_EQ(take(second).update().state().moves(), 1U);
    const std::uint32_t score = move(first).state().score();
    EXPECT_EQ(standings(second).seats(0).score(), score);
    EXPECT_TRUE(second.inbox.empty());
}

TEST_F(Race, BoardsSecretAndReplayAreHiddenUntilAllHaveFinished) {
    const Phones phones = start_race_of(3);
    const std::string id = phones[0]->game_id;
    move(*phones[1]);
    const v1::State out = ask(*phones[0], resign_message).update().state();
    EXPECT_TRUE(out.finished() && !out.has_ending() && out.secret().empty());
    EXPECT_EQ(ask(*phones[0], legal_move(*phones[0])).refusal().reason(), v1::REFUSAL_REASON_GAME_OVER);
    EXPECT_THAT(http("GET", "/api/v1/games/" + id + "/replay", phones[0]->token),
                FailsWith(409, v1::ERROR_CODE_GAME_UNFINISHED));
    Phone& stranger = sign_in();
    for (Phone* phone : {phones[0], &stranger}) {
        EXPECT_EQ(watch(*phone, id, 1).join_refused().error().code(), v1::ERROR_CODE_BOARD_HIDDEN);
    }
    follow(stranger, id);
    EXPECT_TRUE(standings(stranger).seats(0).finished());
    EXPECT_FALSE(standings(stranger).rated());

    idle({phones[1], phones[2], &stranger}, 90s);
    EXPECT_EQ(standings(stranger).ending().seats(1).place(), 1U);
    EXPECT_EQ(phones[2]->state.ending().seats(0).place(), 3U);
    EXPECT_EQ(watch(stranger, id, 1).snapshot().state().checksum(), phones[1]->state.checksum());
    EXPECT_EQ(record_of(*phones[0]).ending.value().seats[1].verdict, Verdict::won);
}

TEST_F(Race, StandingsAreCoalescedAndNeverAheadOfTheDatabase) {
    const Phones phones = start_race_of(8);
    wait(1s);
    Phone& last = *phones.back();
    last.standings.clear();
    for (Phone* phone : phones) send(*phone, legal_move(*phone));
    machine.limits.stall_ms = 60'000;
    auto stalled = node().take_commit();
    for (int i = 0; i < 100; ++i) {
        send(*phones[0], R"({"leave": {}})");
        if (i < 20) send(*phones[0], join_message(last.game_id));
        send(*phones[1], i == 50 ? R"({"lobby": {"draw": {"wanted": true}}})" : R"({"probe": {}})");
        machine.elapsed += 100ms;
        node().tick();
    }
    EXPECT_TRUE(last.standings.empty());
    stalled->run(machine.database);
    node().committed(std::move(stalled));
    wait(1s);
    EXPECT_EQ(last.standings.size(), 2U);
    EXPECT_EQ(last.standings.back().seats(6).moves(), 1U);
    EXPECT_TRUE(last.standings.back().seats(1).offers_draw());
}

TEST_F(Race, EachSeatsUnansweredMoveIsAnsweredAfterARestartThatCostsNoTime) {
    const auto [first, second] = start_pair("MODE_RACE");
    wait(10s);
    const std::string both = legal_move(first);
    const std::string answers[] = {move(first).DebugString(), move(second).DebugString()};
    restart(1h);
    EXPECT_EQ(ask(reconnect(first), both).update().DebugString(), answers[0]);
    wait(5s);
    Phone& back = reconnect(second);
    EXPECT_THAT(back.state.time_left_ms(), AllOf(Ge(79'900U), Le(80'000U)));
    EXPECT_EQ(ask(back, both).update().DebugString(), answers[1]);
}

TEST_F(BotOpponent, IsLabelledUnratedAndPlaysAtAPersonsPaceThroughARestart) {
    Phone& phone = sign_in();
    EXPECT_TRUE(enter(phone, request_game(phone, "MODE_RACE", "").game_assigned().game_id()).has_snapshot());
    const v1::Standings first = standings(phone);
    EXPECT_FALSE(first.rated() || first.seats(0).person().bot());
    EXPECT_TRUE(first.seats(1).person().bot() && first.seats(1).connected());
    EXPECT_EQ(ask(phone, R"({"lobby": {"draw": {"wanted": true}}})").lobby().refused().code(),
              v1::ERROR_CODE_NOT_ALLOWED);
    wait(20s);
    restart(1min);
    Phone& back = reconnect(phone);
    idle({&back}, 71s);

    const Record record = record_of(back);
    EXPECT_EQ(record.ending.value().reason, EndReason::out_of_time);
    EXPECT_EQ(record.ending.value().seats[1].verdict, Verdict::won);
    GameTime before{};
    for (const Input& input : record.inputs) {
        if (!input.is_play()) continue;
        EXPECT_GE(input.time - std::exchange(before, input.time), 1'200ms);
    }
    EXPECT_GT(before, 80s);
    EXPECT_EQ(standings(back).seats(0).rating_change(), 0);
}

TEST_F(BotOpponent, TakesItsTurnsAndARematch) {
    modes().duel_turn_seconds = 8;
    Phone& phone = sign_in();
    enter(phone, request_game(phone, "MODE_DUEL", "").game_assigned().game_id());
    while (!phone.state.has_ending()) {
        if (phone.state.turn().seat() == 0) move(phone);
        wait(100ms);
    }
    EXPECT_EQ(phone.state.ending().reason(), v1::END_REASON_OUT_OF_MOVES);
    EXPECT_GE(phone.state.ending().seats(1).moves(), 9U);
    phone.inbox.clear();
    EXPECT_TRUE(enter(phone, request(phone, "rematch").game_assigned().game_id()).has_snapshot());
}

TEST_F(BotOpponent, PlaysMoreGamesAtOnceThanAPersonMayAndCanBeSwitchedOff) {
    machine.limits.unfinished_games = 1;
    for (int i = 0; i < 3; ++i) EXPECT_TRUE(request_game(sign_in(), "MODE_DUEL", "").has_game_assigned());
    modes().bot_wait_seconds = 0;
    EXPECT_EQ(request_game(sign_in(), "MODE_DUEL", "").start_refused().error().code(), v1::ERROR_CODE_SWITCHED_OFF);
}

}  // namespace
}  // namespace match3::server
