#include "tests/unit/server/node_fixture.hpp"

namespace match3::server {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::Le;
using Countdown = NodeFixture;

std::vector<Action> actions_in(const Record& record) {
    std::vector<Action> actions;
    for (const Input& input : record.inputs) {
        if (const auto* action = std::get_if<Action>(&input.what)) actions.push_back(*action);
    }
    return actions;
}

TEST_F(Countdown, TheServerEndsTheGameOnTime) {
    Phone& phone = start("countdown");
    EXPECT_EQ(phone.state.time_left_ms(), 60'000U);
    play_hint(phone);
    wait(59'900ms);
    EXPECT_TRUE(phone.inbox.empty());
    wait(200ms);
    const v1::Update update = take(phone).update();
    EXPECT_FALSE(update.has_swap());
    EXPECT_EQ(update.state().number(), 2U);
    EXPECT_EQ(update.state().ending().reason(), v1::END_REASON_OUT_OF_TIME);
    EXPECT_EQ(update.state().ending().seats(0).verdict(), v1::VERDICT_WON);
    EXPECT_EQ(record_of(phone).inputs.back().time, 60s);
}

TEST_F(Countdown, AnEarlySwapWaitsUntilTheBoardHasSettled) {
    Phone& phone = start("countdown");
    const GameTime settle_time = 200ms + 400ms * play_hint(phone).waves_size();
    send(phone, hint_message(phone));
    send(phone, hint_message(phone));
    EXPECT_EQ(ask(phone, move_message(1, {})).refusal().reason(), v1::REFUSAL_REASON_TOO_EARLY);
    wait(settle_time - 50ms);
    EXPECT_TRUE(phone.inbox.empty());
    wait(100ms);
    EXPECT_EQ(take(phone).update().state().number(), 2U);

    ask(phone, R"({"resign": {}})");
    const Record record = record_of(phone);
    EXPECT_EQ(record.inputs.at(1).time - record.inputs.at(0).time, settle_time);
}

TEST_F(Countdown, ASwapThatWouldSettleTooLateIsRefused) {
    Phone& phone = start("countdown");
    wait(59'800ms);
    play_hint(phone);
    send(phone, hint_message(phone));
    wait(1s);
    EXPECT_EQ(take(phone).update().state().ending().seats(0).moves(), 1U);
    EXPECT_EQ(take(phone).refusal().reason(), v1::REFUSAL_REASON_GAME_OVER);
}

TEST_F(Countdown, ALostLinkDoesNotStopTheClock) {
    Phone& phone = start("countdown");
    node().closed(phone.connection);
    wait(20s);
    Phone& back = reconnect(phone);
    EXPECT_THAT(back.state.time_left_ms(), AllOf(Ge(39'900U), Le(40'000U)));
    wait(41s);
    EXPECT_THAT(actions_in(record_of(back)), ElementsAre(Action::left, Action::returned, Action::time_passed));
}

TEST_F(Countdown, NobodyIsChargedForAnOutage) {
    Phone& phone = start("countdown");
    wait(20s);
    restart(10min);
    wait(5s);
    restart(10min);
    wait(5s);
    Phone& back = reconnect(phone);
    EXPECT_THAT(back.state.time_left_ms(), AllOf(Ge(39'900U), Le(40'510U)));
    wait(41s);
    EXPECT_THAT(actions_in(record_of(back)),
                ElementsAre(Action::outage, Action::outage, Action::returned, Action::time_passed));
}

TEST_F(Countdown, AGameEndsAfterAnOutageEvenIfNobodyComesBack) {
    Phone& phone = start("countdown");
    wait(20s);
    restart();
    wait(49s);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM replays"), 0);
    wait(3s);
    EXPECT_EQ(record_of(phone).ending.value().reason, EndReason::out_of_time);
}

TEST_F(Countdown, AJumpOfTheCalendarMovesNoClock) {
    Phone& phone = start("countdown");
    for (const std::int64_t jump : {3'600'000, -7'200'000}) {
        machine.calendar_ms += jump;
        wait(10s);
    }
    EXPECT_THAT(play_hint(phone).state().time_left_ms(), AllOf(Ge(39'900U), Le(40'000U)));
}

TEST_F(Countdown, AMoveAtTheDeadlineWhoseWriteFailsHasOneOutcome) {
    for (const auto fault : {FaultyDatabase::Fault::commit_fails, FaultyDatabase::Fault::answer_is_lost}) {
        Phone& phone = start("countdown");
        wait(59'980ms);
        send(phone, hint_message(phone));
        machine.elapsed += 30ms;
        node().tick();
        machine.database.fault = fault;
        wait(1s);
        EXPECT_TRUE(phone.inbox.empty());

        Phone& back = reconnect(phone);
        wait(1s);
        const std::uint32_t moves = fault == FaultyDatabase::Fault::answer_is_lost ? 1 : 0;
        EXPECT_EQ(back.state.ending().seats().at(0).moves(), moves);
        EXPECT_EQ(record_of(back).ending.value().seats[0].moves, moves);
    }
}

}  // namespace
}  // namespace match3::server
