#include "tests/unit/server/cluster_fixture.hpp"

namespace match3::server {
namespace {

using testing::IsEmpty;

constexpr std::size_t games_writer = 1;
constexpr std::size_t requests_writer = 2;
constexpr std::size_t chores_writer = 3;
constexpr const char* start_message =
    R"({"lobby": {"startGame": {"requestKey": "a-key-for-one-more-game", "mode": "MODE_SOLO", "level": "classic"}}})";

std::string hello_message(const std::string& token) {
    return R"({"hello": {"protocolVersion": 1, "token": ")" + token + "\"}}";
}

class Lanes : public ClusterFixture {
protected:
    /// A few commits, without waiting for the slow ones.
    void go_on() {
        for (int i = 0; i < 3; ++i) commit();
    }

    void catch_up() {
        slow_writers.clear();
        settle();
    }
};

TEST_F(Lanes, AMoveWaitsForNoOtherWriter) {
    Phone& mover = start("classic");
    Phone& quitter = start("classic");
    Phone& starter = sign_in();
    slow_writers = {games_writer, requests_writer, chores_writer};
    send(quitter, resign_message);
    send(starter, start_message);
    node().commits().add({}, Lane::chores);
    go_on();
    send(mover, hint_message(mover));
    commit();
    EXPECT_TRUE(take(mover).has_update());
    EXPECT_THAT(quitter.inbox, IsEmpty());
    EXPECT_THAT(starter.inbox, IsEmpty());
    catch_up();
    EXPECT_TRUE(take(quitter).update().state().has_ending());
    EXPECT_TRUE(take(starter).lobby().has_game_assigned());
}

TEST_F(Lanes, ALastMoveWaitsForNoRequest) {
    Phone& finisher = start("last");
    Phone& starter = sign_in();
    slow_writers = {requests_writer, chores_writer};
    send(starter, start_message);
    go_on();
    send(finisher, hint_message(finisher));
    commit();
    EXPECT_TRUE(take(finisher).update().state().has_ending());
}

TEST_F(Lanes, NothingOvertakesAnEnding) {
    machine.limits.unfinished_games = 1;
    Phone& phone = start("classic");
    slow_writers = {games_writer};
    node().commits().add({}, Lane::games);
    go_on();
    for (const char* message : {resign_message, R"({"ping": {}})", start_message}) send(phone, message);
    go_on();
    EXPECT_THAT(phone.inbox, IsEmpty());
    catch_up();
    EXPECT_TRUE(take(phone).update().state().has_ending());
    EXPECT_TRUE(take(phone).has_pong());
    EXPECT_TRUE(take(phone).lobby().has_game_assigned());
}

TEST_F(Lanes, AGameThatIsPlayedBeforeTheNodeHearsOfItsMakingIsNotBegunAgain) {
    Phone& phone = sign_in();
    slow_writers = {requests_writer};
    send(phone, start_message);
    go_on();
    const std::string id = to_hex(machine.database.ids("SELECT id FROM games", {}).at(0));
    for (const std::string& message :
         {join_message(id), std::string(R"({"ready": {"nonce": "MDEyMzQ1Njc4OWFiY2RlZg=="}})"),
          std::string(resign_message), std::string(R"({"leave": {}})")}) {
        send(phone, message);
        go_on();
    }
    wait(1100ms);
    ASSERT_THAT(node().games(), IsEmpty());
    catch_up();
    phone.inbox.clear();
    EXPECT_TRUE(ask(phone, join_message(id)).snapshot().state().has_ending());
}

TEST_F(Lanes, AHelloUnderWayDoesNotOutliveItsAccount) {
    const std::string token = new_guest();
    Phone& phone = open();
    slow_writers = {requests_writer};
    send(phone, hello_message(token));
    go_on();
    at(1);
    ASSERT_EQ(http("DELETE", "/api/v1/me", token).status, 200);
    wait(1s);
    catch_up();
    EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_UNAUTHENTICATED);
}

TEST_F(Lanes, ANodeKeepsItsLeaseWhileRequestsAndChoresHang) {
    Phone& phone = start("classic");
    slow_writers = {requests_writer, chores_writer};
    node().commits().add({}, Lane::requests);
    node().commits().add({}, Lane::chores);
    wait(20s);
    catch_up();
    EXPECT_EQ(play_hint(phone).state().number(), 1U);
}

TEST_F(Lanes, ACommitOfGamesThatHangsIsAStall) {
    Phone& phone = start("countdown");
    slow_writers = {games_writer};
    node().commits().add({}, Lane::games);
    wait(3100ms);
    EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_TRY_AGAIN);
    catch_up();
    wait(1s);
    EXPECT_TRUE(node().ready());
}

TEST_F(Lanes, RequestsThatRepeatEachOtherInOneCommitCountOnce) {
    std::vector<std::string> answers;
    const auto ask_twice = [&](const std::string& path, const std::string& token, const std::string& body) {
        for (int i = 0; i < 2; ++i) {
            machine.routes().handle(make_request("POST", path, token, body),
                                    [&](const Response& response) { answers.push_back(response.body); });
        }
    };
    ask_twice("/api/v1/guests", "", R"({"requestKey": "a-secret-key-of-a-guest-who-asks-twice"})");
    ask_twice("/admin/v1/players", Machine::admin_token, R"({"studioId": "twice"})");
    settle();
    ASSERT_EQ(answers.size(), 4U);
    EXPECT_EQ(answers[0], answers[1]);
    EXPECT_EQ(answers[2], answers[3]);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM players"), 2);
}

TEST_F(Lanes, OneCallersFloodHoldsUpNobodyElse) {
    const std::string token = new_guest();
    Phone& other = sign_in();
    int answered = 0;
    for (int i = 0; i < 100; ++i) {
        machine.routes().handle(make_request("POST", "/api/v1/me/transfer-code", token, ""),
                                [&](const Response& response) { answered += response.status == 200 ? 1 : 0; });
    }
    send(other, start_message);
    NodeFixture::commit();  // NOLINT(bugprone-parent-virtual-call): one commit of one node
    EXPECT_TRUE(take(other).lobby().has_game_assigned());
    EXPECT_EQ(answered, 4);
    settle();
    EXPECT_EQ(answered, 100);
}

TEST_F(Lanes, ACrowdSharesItsRoundTrips) {
    if (FaultyDatabase::is_postgres()) GTEST_SKIP() << "round trips are counted on SQLite";
    const auto round_trips_for = [&](int players) {
        Phones phones;
        for (int i = 0; i < players; ++i) phones.push_back(&sign_in());
        const std::int64_t before = machine.database.round_trips;
        for (Phone* phone : phones) send(*phone, start_message);
        settle();
        for (Phone* phone : phones) EXPECT_TRUE(take(*phone).lobby().has_game_assigned());
        return machine.database.round_trips - before;
    };
    EXPECT_EQ(round_trips_for(100), round_trips_for(2));
}

}  // namespace
}  // namespace match3::server
