#include <thread>

#include "tests/sdk/c/session_fixture.hpp"

namespace match3::sdk {
namespace {

class SessionCalls : public SessionFixture {
protected:
    void SetUp() override { connect(); }
};

TEST_F(SessionCalls, IdsAndQueriesStayInTheirPlaces) {
    const match3_query query{.around = "a&b=c", .limit = 3};
    match3_api_get_leaderboard(net, "x/../é", &query);
    EXPECT_EQ(net.requests.back().line,
              "GET https://host/api/v1/leaderboards/x%2f..%2f%c3%a9?around=a%26b%3dc&limit=3 Bearer secret");

    for (const char* id : {"", ".."}) {
        const std::uint32_t call = match3_api_delete_me_device_by_id(net, id);
        EXPECT_EQ(match3_session_await(net, call)->error->code, MATCH3_V1_ERROR_CODE_MALFORMED);
    }
    EXPECT_EQ(net.requests.size(), 1U);
}

TEST_F(SessionCalls, AnAnswerIsGivenOnlyAsItsOwnType) {
    match3_api_get_me(net, nullptr);
    answer(200, R"({"person": {"name": "Zoë"}, "created": "2027-01-31T08:00:00.250Z", "later": [1],
                    "ratings": [{"mode": "MODE_DUEL", "rating": {"rating": -5}}, {"mode": "MODE_LATER"}]})");
    const match3_session_event& event = next();
    EXPECT_EQ(match3_answer_game_summary(&event), nullptr);
    const match3_v1_me& me = *match3_answer_me(&event);
    EXPECT_STREQ(me.person->name, "Zoë");
    EXPECT_STREQ(me.person->player_id, "");
    EXPECT_EQ(me.created, 1'801'382'400'250);
    ASSERT_EQ(me.ratings_count, 2U);
    EXPECT_EQ(me.ratings[0]->rating->rating, -5);
    EXPECT_EQ(me.ratings[1]->mode, MATCH3_V1_MODE_UNSPECIFIED);
}

TEST_F(SessionCalls, AMalformedAnswerIsAnError) {
    for (const char* body :
         {"", "<html>", "[]", R"({"guest": tr)", R"({"guest": 1})", R"({"person": []})", R"({"ratings": [null]})",
          R"({"gamesUntilListed": -1})", R"({"created": "today"})", R"({"gamesUntilListed": 4294967296})"}) {
        match3_api_get_me(net, nullptr);
        answer(200, body);
        const match3_session_event& event = next();
        ASSERT_NE(event.error, nullptr) << body;
        EXPECT_THAT(event.error->message, HasSubstr("GET /api/v1/me got a malformed answer"));
        EXPECT_EQ(event.answer, nullptr);
    }
    match3_api_post_game_withdraw(net, "g1");
    answer(200, "<html>Sign in to the hotel's network</html>");
    EXPECT_NE(next().error, nullptr);
}

TEST_F(SessionCalls, ALostAnswerIsAskedForAgainWithTheSameKeyAndThenGivenUp) {
    const match3_v1_recover_request request{.code = "7KQ2"};
    const std::uint32_t call = match3_api_post_recoveries(net, &request);
    for (const std::uint32_t status : {0, 503, 502}) {
        answer(status, "");
        EXPECT_THAT(kinds(), IsEmpty());
        pass(2000);
    }
    net.now += 15'000;
    EXPECT_THAT(match3_session_await(net, call)->error->message, HasSubstr("got no answer: it took too long"));
    ASSERT_EQ(net.requests.size(), 4U);
    EXPECT_THAT(net.requests[0].line, HasSubstr("requestKey"));
    EXPECT_EQ(net.requests[3].line, net.requests[0].line);
}

TEST_F(SessionCalls, AnAnswerMayComeOnAnotherThreadWhileOtherEventsWait) {
    const std::uint32_t call = match3_api_get_game_replay(net, "g1", nullptr);
    receive("lobby { standings {} }");
    const std::jthread engine([this] { answer(200, std::string("M3RP\0", 5)); });
    EXPECT_EQ(match3_session_await(net, call)->body.size, 5U);
    EXPECT_THAT(kinds(), ElementsAre(MATCH3_ON_LOBBY));
    EXPECT_EQ(match3_session_await(net, call), nullptr);
}

TEST_F(SessionCalls, ARouteThatTheHeadersLackCanBeCalledByItsAddress) {
    match3_session_call(net, "POST", "/api/v1/later", R"({"a": 1})");
    EXPECT_EQ(net.requests.back().line, R"(POST https://host/api/v1/later Bearer secret {"a": 1})");
    answer(200, R"({"b": 2})");
    EXPECT_STREQ(reinterpret_cast<const char*>(next().body.data), R"({"b": 2})");
}

TEST_F(SessionCalls, ATextThatIsNotUtf8IsRefused) {
    const match3_v1_set_name_request request{.name = "\xff"};
    EXPECT_STREQ(match3_session_await(net, match3_api_put_me_name(net, &request))->error->message,
                 "a text is not UTF-8");
}

}  // namespace
}  // namespace match3::sdk
