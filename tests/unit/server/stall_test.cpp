#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

class Stall : public PlayerFixture {
protected:
    /// Takes a commit, and does not run it.
    void hang() {
        machine.elapsed += std::chrono::milliseconds(machine.limits.commit_wait_ms);
        hanging_ = node().take_commit();
        ASSERT_TRUE(hanging_);
    }

    void release() {
        hanging_->run(machine.database);
        node().committed(std::move(hanging_));
        settle();
    }

private:
    std::unique_ptr<Commit> hanging_;
};

TEST_F(Stall, AShortOneOnlyDelaysTheAnswer) {
    Phone& phone = start("countdown");
    send(phone, hint_message(phone));
    hang();
    wait(2900ms);
    release();
    EXPECT_TRUE(take(phone).has_update());
    EXPECT_EQ(phone.close_code, 0);
}

TEST_F(Stall, ALongOneCostsNoTimeAndItsMoveCountsOnceWhetherOrNotItIsStored) {
    for (const bool stored : {true, false}) {
        Phone& phone = start("countdown");
        wait(58s);
        const std::string move = hint_message(phone);
        send(phone, move);
        hang();
        wait(10min);
        EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_TRY_AGAIN);
        EXPECT_EQ(open().close_code, v1::CLOSE_CODE_TRY_AGAIN);
        EXPECT_TRUE(node().games().empty());
        if (!stored) machine.database.fault = FaultyDatabase::Fault::commit_fails;
        release();
        wait(300ms);
        EXPECT_TRUE(phone.inbox.empty());

        Phone& back = reconnect(phone);
        EXPECT_EQ(back.state.moves(), stored ? 1U : 0U);
        EXPECT_THAT(back.state.time_left_ms(), AllOf(Ge(1'900U), Le(2'510U)));
        EXPECT_EQ(ask(back, move).update().state().moves(), 1U);
    }
}

TEST_F(Stall, NobodyMissesATurnOrRunsOutOfGraceInIt) {
    auto [mover, other] = start_pair("MODE_DUEL");
    idle({&mover, &other}, 29s);
    node().commits().add({[](Database&) {}});
    hang();
    wait(5min);
    release();
    Phone& back = reconnect(mover);
    EXPECT_EQ(back.state.number(), 0U);
    EXPECT_GE(back.state.time_left_ms(), 900U);
}

TEST_F(Stall, RequestsInItAndBehindItAreToldOnceToAskAgain) {
    std::vector<int> statuses;
    const auto sign_up = [&] {
        machine.routes().handle(make_request("POST", "/api/v1/guests", "", ""),
                                [&](const Response& response) { statuses.push_back(response.status); });
    };
    sign_up();
    hang();
    sign_up();
    wait(3s);
    sign_up();
    EXPECT_THAT(statuses, testing::ElementsAre(503, 503, 503));
    release();
    EXPECT_EQ(statuses.size(), 3U);
    EXPECT_EQ(http("POST", "/api/v1/guests").status, 200);
}

TEST_F(Stall, AFrozenProcessChargesNobodyWhateverWakesIt) {
    for (const bool by_message : {true, false}) {
        Phone& phone = start("countdown");
        wait(50s);
        machine.elapsed += 1min;
        by_message ? send(phone, hint_message(phone)) : node().tick();
        settle();
        wait(300ms);
        EXPECT_TRUE(phone.inbox.empty());
        EXPECT_THAT(reconnect(phone).state.time_left_ms(), AllOf(Ge(9'900U), Le(10'510U)));
    }
}

TEST_F(Stall, AFreezeWithNoClockRunningDisturbsNobody) {
    Phone& phone = start("classic");
    machine.elapsed += 1min;
    EXPECT_EQ(play_hint(phone).state().number(), 1U);
}

}  // namespace
}  // namespace match3::server
