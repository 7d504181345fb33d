// Nodes that drain, die and freeze.

#include "tests/unit/server/cluster_fixture.hpp"

namespace match3::server {
namespace {

class Failover : public ClusterFixture {
protected:
    /// Returns how long that took.
    Time wait_until(const std::function<bool()>& condition) {
        const Time began = machine.elapsed;
        while (!condition() && machine.elapsed - began < 1min) wait(10ms);
        EXPECT_TRUE(condition());
        return machine.elapsed - began;
    }

    GameTime clock_of(const Phone& phone) { return live(phone).time_at(owner(phone).now()); }
    Response drain(int number, const char* method = "PUT") {
        return admin(method, "nodes/" + listed(number).node_id() + "/drain");
    }
};

TEST_F(Failover, AStoppingNodeWarnsTheBalancerAndThenHandsOverWithTheClockHeld) {
    at(1);
    Phone& phone = start("countdown");
    node().stop();
    EXPECT_EQ(http("GET", "/readyz").status, 503);
    wait(1900ms);
    play_hint(phone);
    GameTime last_seen{};
    wait_until([&] {
        if (phone.close_code == 0) last_seen = clock_of(phone);
        return phone.close_code != 0;
    });
    EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_TRY_AGAIN);
    wait(3s);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM epochs"), 2);
    at(2);
    Phone& back = reconnect(phone);
    EXPECT_EQ(back.state.number(), 1U);
    EXPECT_NEAR(60'000 - back.state.time_left_ms(), in_ms(last_seen), 10);
}

TEST_F(Failover, ADrainKeepsItsPaceUnlessItsTimeIsShort) {
    const auto gone_after = [&](Time time, const Phones& phones) {
        wait(time);
        return static_cast<double>(
            std::count_if(phones.begin(), phones.end(), [](Phone* phone) { return phone->close_code != 0; }));
    };
    const auto fill_and_stop = [&](int number, int players) {
        at(number);
        Phones phones;
        for (int i = 0; i < players; ++i, wait(1ms)) phones.push_back(&start("classic"));
        node().stop();
        return phones;
    };
    const Phones few = fill_and_stop(1, 150);
    EXPECT_NEAR(gone_after(2250ms, few), 75, 10);
    EXPECT_EQ(open().close_code, v1::CLOSE_CODE_TRY_AGAIN);
    EXPECT_EQ(gone_after(300ms, few), 150);

    machine.limits.drain_seconds = 1;
    const Phones many = fill_and_stop(2, 300);
    EXPECT_NEAR(gone_after(700ms, many), 150, 15);
    EXPECT_EQ(gone_after(300ms, many), 300);
}

TEST_F(Failover, TheClockWaitsForAPlayerWhoseGatewayGoes) {
    for (const bool killed : {false, true}) {
        const auto [near, far] = start_across("MODE_RACE", 0, killed ? 2 : 1);
        killed ? kill(2) : node().stop();
        wait_until([&, &near = near] { return !live(near).origin; });
        const GameTime held = clock_of(near);
        wait(5s);
        EXPECT_EQ(clock_of(near), held);
        EXPECT_TRUE(standings(near).seats(seat_of(near)).connected());
        at(0);
        Phone& back = reconnect(far);
        wait(1s);
        EXPECT_NEAR(in_ms(clock_of(near) - held), 1'000, 10);
        EXPECT_EQ(move(back).state().number(), 1U);
    }
}

TEST_F(Failover, AKilledNodesGamesAreLoadedElsewhereThoughNobodyComes) {
    at(1);
    Phone& phone = start("countdown");
    play_hint(phone);
    node().closed(phone.connection);
    wait(5s);
    kill(1);
    EXPECT_LT(wait_until([&] { return node_with(phone) >= 0; }), 7s);
    EXPECT_NEAR(in_ms(clock_of(phone)), 5'000, 500);
    wait(70s);
    at(0);
    EXPECT_EQ(get<v1::Game>("games/" + phone.game_id).end_reason(), v1::END_REASON_OUT_OF_TIME);
}

TEST_F(Failover, AJoinWaitsOutADeadNodesLease) {
    const auto [near, far] = start_across("MODE_DUEL", 1, 2);
    kill(1);
    settle();
    EXPECT_EQ(far.close_code, v1::CLOSE_CODE_TRY_AGAIN);
    Phone& back = sign_in_at(0, far.token);
    send(back, join_message(far.game_id));
    EXPECT_LT(wait_until([&] { return !back.inbox.empty(); }), 6s);
    EXPECT_TRUE(take(back).has_snapshot());
}

TEST_F(Failover, AFrozenNodeAnswersNothingThatItHadNotStored) {
    at(1);
    Phone& phone = start("classic");
    send(phone, hint_message(phone));
    machine.elapsed += 10ms;
    auto under_way = node().take_commit();
    frozen = {1};
    wait(6s);
    at(2);
    Phone& back = reconnect(phone);
    EXPECT_EQ(back.state.number(), 0U);
    play_hint(back);
    play_hint(back);

    frozen = {};
    under_way->run(machine.database);
    EXPECT_THAT(under_way->error.value_or(""), testing::HasSubstr("has been closed"));
    at(1).committed(std::move(under_way));
    EXPECT_THAT(phone.inbox, testing::IsEmpty());
    EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_TRY_AGAIN);
    wait(2s);
    EXPECT_EQ(reconnect(back).state.number(), 2U);
}

TEST_F(Failover, TheLobbyMovesOnFromAFrozenLeader) {
    Phone& waiter = sign_in_at(1);
    request(waiter, "enterQueue", mode_field("MODE_DUEL"));
    frozen = {0};
    EXPECT_LT(wait_until([&] { return waiter.close_code == v1::CLOSE_CODE_TRY_AGAIN; }), 5s);
    wait(500ms);
    EXPECT_TRUE(listed(1).leads());
    EXPECT_EQ(node_with(start_across("MODE_DUEL", 2, 1).first), 2);
}

TEST_F(Failover, ARoomOutlastsItsLeadersDrain) {
    Phone& host = sign_in_at(2);
    const std::string code = request(host, "createRoom", mode_field("MODE_DUEL")).room().code();
    at(0).stop();
    wait(6s);
    EXPECT_EQ(host.close_code, v1::CLOSE_CODE_TRY_AGAIN);
    const v1::Room room = request(sign_in_at(1), "joinRoom", code_field(code)).room();
    EXPECT_EQ(room.members_size(), 2);
    EXPECT_NEAR(room.expires_in_ms(), 1'794'000, 100);
}

TEST_F(Failover, ARoomIsNotHandedToANodeThatGivesNoAnswer) {
    const std::string code = request(sign_in_at(0), "createRoom", mode_field("MODE_DUEL")).room().code();
    kill(2);
    frozen = {1};
    machine.database.fault = FaultyDatabase::Fault::commit_fails;
    EXPECT_EQ(http("POST", "/api/v1/guests").status, 503);
    wait(1s);
    EXPECT_FALSE(at(0).leads());
    kill(1);
    wait(7s);
    EXPECT_EQ(request(sign_in_at(0), "joinRoom", code_field(code)).room().members_size(), 2);
}

TEST_F(Failover, AnAdminDrainsAnyNodeButTheLastAndCanUndoIt) {
    at(1);
    Phone& phone = start("classic");
    at(2);
    for (const int number : {0, 1, 1}) EXPECT_TRUE(parsed<v1::ClusterNode>(drain(number).body).draining());
    wait(6s);
    EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_TRY_AGAIN);
    EXPECT_TRUE(listed(1).draining());
    EXPECT_TRUE(listed(2).leads());
    EXPECT_THAT(drain(2), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    EXPECT_THAT(admin("PUT", "nodes/" + std::string(32, '0') + "/drain"), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    at(1);
    EXPECT_EQ(drain(1, "DELETE").status, 200);
    wait(1s);
    EXPECT_EQ(http("GET", "/readyz").status, 200);
    EXPECT_EQ(node_with(reconnect(phone)), 1);
}

TEST_F(Failover, NoticesAreDeletedInTime) {
    admin("PUT", "players/" + player_id() + "/ban");
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM notices"), 1);
    for (int jumps = 0; jumps < 2; ++jumps) {
        machine.elapsed += 16min;
        wait(7s);
    }
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM notices"), 0);
}

}  // namespace

}  // namespace match3::server
