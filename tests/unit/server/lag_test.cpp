#include "tests/unit/server/contest_fixture.hpp"

namespace match3::server {
namespace {

class LagCredit : public ContestFixture {
protected:
    /// With its first probe unanswered. No time has passed since that was sent.
    Phone& start_timed() {
        machine.limits.commit_wait_ms = 0;
        restart();
        Phone& phone = sign_in();
        enter(phone, request_game(phone, "MODE_TIMED", "").game_assigned().game_id());
        return phone;
    }

    void answer(Phone& phone, std::uint32_t id) { send(phone, R"({"probe": {"id": )" + std::to_string(id) + "}}"); }

    void answer_after(Phone& phone, Time delay) {
        wait(delay);
        answer(phone, phone.probes.at(0));
        phone.probes.pop_front();
    }

    void wait_until(const Phone& phone, GameTime time) { wait(time - live(phone).time_at(machine.now())); }
};

TEST_F(LagCredit, AMoveMadeInTimeCountsThoughItArrivesLate) {
    Phone& phone = start_timed();
    answer_after(phone, 250ms);
    wait_until(phone, 60'200ms);
    EXPECT_EQ(move(phone).state().moves(), 1U);
    wait(60ms);
    EXPECT_EQ(phone.state.ending().reason(), v1::END_REASON_OUT_OF_TIME);
    const Record record = record_of(phone);
    EXPECT_EQ(record.inputs[0].time, 59'950ms);
    EXPECT_EQ(record.inputs[0].lag, 250ms);
}

TEST_F(LagCredit, DelayedAnswersGainNoMoreThanTheQuota) {
    Phone& phone = start_timed();
    const Time began = machine.elapsed;
    answer_after(phone, 5s);
    while (!phone.state.has_ending()) {
        send(phone, legal_move(phone));
        wait(10ms);
        if (!phone.probes.empty() && machine.elapsed - began < 50s) answer_after(phone, 5s);
    }
    EXPECT_LE(machine.elapsed - began, 60s + 410ms);
    EXPECT_GE(machine.elapsed - began, 60s + 400ms);
    for (const Input& input : record_of(phone).inputs) EXPECT_LE(input.lag, 400ms);
}

TEST_F(LagCredit, AGuessedOrMissingAnswerEarnsNothing) {
    Phone& phone = start_timed();
    wait(300ms);
    answer(phone, phone.probes.at(0) + 1);
    wait(10s);
    move(phone);
    EXPECT_EQ(phone.probes.size(), 1U);
    wait_until(phone, 60'010ms);
    EXPECT_TRUE(phone.state.has_ending());
}

TEST_F(LagCredit, AClientThatCannotAnswerIsNotAskedAndNorIsASoloPlayer) {
    EXPECT_TRUE(start("countdown").probes.empty());
    capabilities = "[1, 2, 3, 4, 5, 6]";
    EXPECT_TRUE(start_timed().probes.empty());
}

TEST_F(LagCredit, InADuelTheOtherSeatCannotUseUpTheMoversCredit) {
    const auto [first, second] = start_pair("MODE_DUEL");
    answer_after(first, 1s);
    wait_until(first, 30'100ms);
    send(second, R"({"lobby": {"draw": {"wanted": true}}})");
    wait(200ms);
    EXPECT_EQ(move(first).state().moves(), 1U);
    wait(200ms);
    EXPECT_EQ(static_cast<Seat>(first.state.turn().seat()), seat_of(second));
    first.inbox.clear();
    ask(first, resign_message);
    EXPECT_TRUE(record_of(first).ending);
}

TEST_F(LagCredit, EachRacersDeadlineWaitsForItsOwnLinkAlone) {
    const auto [slow, fast] = start_pair("MODE_RACE");
    answer_after(slow, 1s);
    idle({&slow, &fast}, 60s);
    wait_until(slow, 90'100ms);
    EXPECT_TRUE(fast.state.finished());
    move(slow);
    wait(400ms);
    EXPECT_EQ(fast.state.ending().seats(0).verdict(), v1::VERDICT_WON);
}

}  // namespace
}  // namespace match3::server
