#include <filesystem>
#include <fstream>

#include "tests/sdk/c/session_fixture.hpp"

namespace match3::sdk {
namespace {

class SessionAccount : public SessionFixture {
protected:
    void become_guest(const match3_session_options& options = {}) {
        ASSERT_EQ(net.start(options), "");
        answer(200, R"({"playerId": "p1", "token": "guest-1"})");
        pass(0);
        welcome();
    }
};

TEST_F(SessionAccount, AGuestIsMadeOnceAndKeptForTheNextRun) {
    become_guest();
    EXPECT_THAT(net.requests.at(0).line, MatchesRegex(R"(POST https://host/api/v1/guests \{"requestKey":"\w{32}"\})"));
    EXPECT_EQ(net.socket_url, "wss://host/ws");

    net.start();
    match3_report_opened(net, net.socket);
    kinds();
    EXPECT_THAT(sent(), ElementsAre(HasSubstr(R"(token: "guest-1")")));
    EXPECT_EQ(net.requests.size(), 1U);
}

TEST_F(SessionAccount, TheRequestForAGuestIsRepeatedWithItsKeyForAsLongAsItTakes) {
    net.start();
    for (int seconds = 0; seconds < 300; ++seconds) pass(1000);
    ASSERT_GT(net.requests.size(), 10U);
    for (const auto& request : net.requests) EXPECT_EQ(request.line, net.requests[0].line);
}

TEST_F(SessionAccount, AServerThatMakesNoGuestsStopsTheSessionAndFailsItsCalls) {
    net.start();
    const std::uint32_t call = match3_api_get_me(net, nullptr);
    answer(403, R"({"error": {"code": "ERROR_CODE_SWITCHED_OFF"}})");
    EXPECT_EQ(match3_session_await(net, call)->error->code, MATCH3_V1_ERROR_CODE_SWITCHED_OFF);
    EXPECT_THAT(kinds(), ElementsAre(MATCH3_ON_STOPPED));
}

TEST_F(SessionAccount, ACallWaitsForTheGuest) {
    net.start();
    match3_api_get_me(net, nullptr);
    answer(200, R"({"token": "guest-1"})");
    pass(0);
    pass(0);
    EXPECT_EQ(net.requests.back().line, "GET https://host/api/v1/me Bearer guest-1");
}

TEST_F(SessionAccount, SigningInToAnotherAccountKeepsTheGuestsToken) {
    become_guest();
    const match3_v1_sign_in_request request{.id_token = "id", .keep = MATCH3_V1_KEEP_OTHER};
    match3_api_post_sign_in(net, &request);
    EXPECT_THAT(net.requests.back().line, HasSubstr(R"(Bearer guest-1 {"idToken":"id","keep":"KEEP_OTHER")"));
    answer(200, R"({"token": "member"})");
    EXPECT_THAT(kinds(), ElementsAre(MATCH3_ON_DISCONNECTED, MATCH3_ON_ANSWER));

    net.start();
    EXPECT_STREQ(match3_session_token(net), "member");
    EXPECT_STREQ(match3_session_earlier_token(net, 0), "guest-1");
    EXPECT_EQ(match3_session_earlier_token(net, 1), nullptr);
}

TEST_F(SessionAccount, AChoiceOfAccountsComesWithItsError) {
    become_guest();
    match3_api_post_sign_in(net, nullptr);
    answer(409, R"({"error": {"code": "ERROR_CODE_CONFLICT"}, "current": {"stars": 3}, "other": {"stars": 90}})");
    EXPECT_EQ(next().choice->other->stars, 90U);
    EXPECT_STREQ(match3_session_token(net), "guest-1");
}

TEST_F(SessionAccount, ARefusedTokenStaysStoredUntilTheAppDecides) {
    become_guest();
    match3_report_closed(net, net.socket, MATCH3_V1_CLOSE_CODE_UNAUTHENTICATED, nullptr);
    EXPECT_THAT(kinds(), ElementsAre(MATCH3_ON_STOPPED));
    EXPECT_THAT(net.saved, HasSubstr("token guest-1"));

    match3_session_new_guest(net);
    answer(200, R"({"token": "guest-2"})");
    pass(0);
    EXPECT_EQ(net.saved, "match3 session\ntoken guest-2\nearlier guest-1\n");
}

TEST_F(SessionAccount, SigningOutForgetsTheToken) {
    become_guest();
    match3_api_post_me_sign_out(net);
    answer(200, "{}");
    pass(0);
    EXPECT_EQ(net.saved, "match3 session\n");
}

TEST_F(SessionAccount, ABackendsTokenIsNotStoredAndItsRenewalKeepsTheGame) {
    sit_down();
    match3_session_use_token(net, "renewed", false);
    welcome();
    EXPECT_THAT(sent(), ElementsAre(R"(join { game_id: "g1" })"));
    EXPECT_EQ(net.saved, "");
}

TEST_F(SessionAccount, TheFileIsOnlyItsOwnersAndAForeignOneIsNotWrittenOver) {
    using std::filesystem::perms;
    const std::string file = testing::TempDir() + "match3-session-" + std::to_string(getpid());
    become_guest({.file = file.c_str()});
    EXPECT_EQ(std::filesystem::status(file).permissions(), perms::owner_read | perms::owner_write);
    net.start({.file = file.c_str()});
    EXPECT_STREQ(match3_session_token(net), "guest-1");

    std::ofstream(file) << "a high score\n";
    EXPECT_THAT(net.start({.file = file.c_str()}), HasSubstr("cannot be read"));
    std::filesystem::remove(file);
}

TEST_F(SessionAccount, AFileThatCannotBeWrittenIsToldOf) {
    net.start({.file = "/no/such/folder/session"});
    answer(200, R"({"token": "guest-1"})");
    EXPECT_STREQ(next().error->message, "cannot write /no/such/folder/session");
}

TEST_F(SessionAccount, BadOptionsAreNamedAndTheTransportIsStillReleased) {
    for (const char* server : {"host", "ws://host", "https://", "https://a b", "https://host?x"}) {
        EXPECT_THAT(net.start({.server = server}), HasSubstr("must be a URL")) << server;
    }
    EXPECT_THAT(net.start({}, match3_sdk_version() + 100), HasSubstr("newer match3 library"));
    EXPECT_EQ(net.releases, 6);
}

}  // namespace
}  // namespace match3::sdk
